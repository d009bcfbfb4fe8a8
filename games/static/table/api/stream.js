// Server-sent events that resume where they stopped. They are read with `fetch` and not `EventSource`, which
// can neither send a token nor see the heartbeats whose absence shows that a connection has silently died.

import { API, isPassing, usualHeaders } from "./client.js";
import { reportTrouble } from "./connection.js";
import { Refusal } from "./refusal.js";
import { backOff, sleep } from "./waiting.js";

const LONGEST_SILENCE_MS = 45_000;
/** Over HTTP/1.1 all tabs share six connections to a server. So a hidden tab only looks in now and then. */
const HIDDEN_SILENCE_MS = 1000;
const HIDDEN_REST_MS = 10_000;

/**
 * @typedef {object} Listener
 * @property {string} path
 * @property {string} lastId The last event already seen; empty to start from now.
 * @property {(event: any) => void} onEvent
 * @property {AbortSignal} signal
 */

/**
 * Listen until the signal aborts or the server has no more to send. Throws a Refusal if access is lost.
 * @param {Listener} listener
 */
export async function listen(listener) {
  try {
    for (let failures = 0; ; failures++) {
      const outcome = await connect(listener);
      if (outcome === "over") return;
      if (outcome === "closed") failures = 0;
      reportTrouble(listener, outcome === "failed");
      if (document.hidden) await sleep(HIDDEN_REST_MS, listener.signal, "visibilitychange");
      else await backOff(failures, listener.signal);
    }
  } finally {
    reportTrouble(listener, false);
  }
}

/**
 * @param {Listener} listener
 * @returns {Promise<"over" | "closed" | "failed">}
 */
async function connect(listener) {
  const headers = usualHeaders();
  if (listener.lastId) headers.set("Last-Event-ID", listener.lastId);
  const watchdog = new Watchdog();
  try {
    const signal = AbortSignal.any([listener.signal, watchdog.signal]);
    const response = await fetch(API + listener.path, { headers, signal, cache: "no-store" });
    if (isPassing(response.status)) return "failed";
    if (!response.ok) throw new Refusal(response.status, await response.json());
    if (response.status === 204 || !response.body) return "over";
    reportTrouble(listener, false);
    watchdog.feed();
    for await (const message of messages(response.body, watchdog)) deliver(message, listener);
    return "closed";
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (listener.signal.aborted) return "over";
    return document.hidden ? "closed" : "failed";
  } finally {
    watchdog.stop();
  }
}

/**
 * @param {NonNullable<Response["body"]>} body
 * @param {Watchdog} watchdog
 */
async function* messages(body, watchdog) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    watchdog.feed();
    const parts = (unfinished + chunk.value).split(/\r?\n\r?\n/);
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}

/**
 * @param {string} message Lines of `name: value`. A heartbeat has no data.
 * @param {Listener} listener
 */
function deliver(message, listener) {
  const lines = message.split(/\r?\n/);
  const valuesOf = (/** @type {string} */ name) =>
    lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length).trim());
  listener.lastId = valuesOf("id:").at(-1) ?? listener.lastId;
  const data = valuesOf("data:").join("\n");
  if (data) listener.onEvent(JSON.parse(data));
}

/** Aborts its signal when it is not fed for too long, or when the device goes offline. */
class Watchdog extends AbortController {
  #timer = 0;

  constructor() {
    super();
    addEventListener("offline", () => this.stop(), { signal: this.signal });
    addEventListener("visibilitychange", () => this.feed(), { signal: this.signal });
    this.feed(LONGEST_SILENCE_MS);
  }

  feed(ms = document.hidden ? HIDDEN_SILENCE_MS : LONGEST_SILENCE_MS) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(), ms);
  }

  stop() {
    clearTimeout(this.#timer);
    this.abort();
  }
}
