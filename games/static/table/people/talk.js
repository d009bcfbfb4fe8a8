// What has been said at one table, kept up to date, and how far the player has read.

import { get, patch, post } from "../api/client.js";
import { PagedList } from "../api/pages.js";
import { session } from "../api/session.js";
import { attempt } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { redraw } from "../ui/screen.js";

/**
 * @import { GameEvent } from "../api/types.js"
 *
 * @typedef {object} Message
 * @property {string} id
 * @property {string} game_id
 * @property {number} seq
 * @property {string} player_id
 * @property {string} username
 * @property {boolean} bot
 * @property {string} text
 * @property {string} created_at
 */

const BUBBLE_MS = 6000;

export class Talk {
  /** @type {Message[]} */
  messages = [];
  /** @type {{id: string, text: string}[]} */
  phrases = [];
  state = { read_seq: 0, muted: false, muted_everywhere: false };
  /** @type {Message[]} Those that came a moment ago. */
  fresh = [];

  #path;
  #signal;
  #isFollowed = false;
  /** Loads take turns, so that a slow answer cannot overwrite a later one. */
  #loading = Promise.resolve();

  /**
   * @param {string} gameId
   * @param {AbortSignal} signal
   */
  constructor(gameId, signal) {
    this.#path = `/games/${gameId}`;
    this.#signal = signal;
  }

  get unread() {
    return this.messages.filter((message) => !isMine(message) && message.seq > this.state.read_seq).length;
  }

  /** @param {boolean} isWanted Nothing is asked for while the player has no seat, or only the AI for company. */
  follow(isWanted) {
    const begins = isWanted && !this.#isFollowed;
    this.#isFollowed = isWanted;
    if (begins) this.reload();
  }

  /** @param {GameEvent} event */
  hear({ type }) {
    if (type === "message") this.#inTurn(() => this.#loadNew());
    // A name may be another, or a message gone.
    if (type === "changed") this.reload();
  }

  reload() {
    return this.#inTurn(async () => {
      const options = { signal: this.#signal };
      [this.messages, this.state, { results: this.phrases }] = await Promise.all([
        this.#after(0),
        get(`${this.#path}/talk`, options),
        get("/phrases", options),
      ]);
    });
  }

  /** @param {{text: string} | {phrase: string}} words */
  async say(words) {
    await post(`${this.#path}/messages`, words);
    await this.#inTurn(() => this.#loadNew());
  }

  markRead() {
    if (!this.unread) return;
    const read_seq = (this.state.read_seq = this.messages[this.messages.length - 1].seq);
    attempt(() => patch(`${this.#path}/talk`, { read_seq }));
  }

  /**
   * @param {boolean} muted
   * @param {boolean} everywhere
   */
  async mute(muted, everywhere) {
    await patch(`${this.#path}/talk`, { muted });
    if (everywhere !== this.state.muted_everywhere) await patch("/me/talk", { muted: everywhere });
    await this.reload();
  }

  /** @param {() => Promise<void>} load */
  #inTurn(load) {
    return (this.#loading = this.#loading.then(() => attempt(() => this.#isFollowed && load())));
  }

  async #loadNew() {
    const added = await this.#after(this.messages.at(-1)?.seq ?? 0);
    this.messages.push(...added);
    this.fresh.push(...added);
    for (const message of added) if (!isMine(message)) announce(`${message.username}: ${message.text}`);
    setTimeout(() => {
      this.fresh = this.fresh.filter((message) => !added.includes(message));
      redraw();
    }, BUBBLE_MS);
  }

  /** @param {number} after */
  async #after(after) {
    /** @type {PagedList<Message>} */
    const list = new PagedList(`${this.#path}/messages`, {
      query: { after, limit: 200 },
      signal: this.#signal,
    });
    await list.load();
    while (list.next) await list.loadMore();
    return list.items;
  }
}

/** @param {Message} message */
export function isMine({ player_id }) {
  return player_id === session.account?.id;
}
