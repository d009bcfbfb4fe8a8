// Buttons and switches that run a task: once, however they are clicked, and with any refusal shown.

import { Refusal } from "../api/refusal.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";
import { redraw } from "./screen.js";
import { gettext } from "./words.js";

/** @import { Child, Children, Props } from "./dom.js" */

/**
 * Run a task, show why if it is refused, and redraw.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    if (error instanceof Refusal) toast(error.message, "bad");
    else if (!isAbort(error)) throw error;
  }
  redraw();
}

/**
 * Whether a task stopped only because the player left its page.
 * @param {unknown} error
 */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/**
 * A handler that ignores its element for as long as the task runs.
 * @template {Event} E
 * @param {(event: E) => unknown} task
 */
export function oneAtATime(task) {
  return async (/** @type {E} */ event) => {
    const element = /** @type {EventTarget} */ (event.currentTarget);
    event.preventDefault();
    if (busy.has(element)) return;
    busy.add(element);
    await attempt(() => task(event)).finally(() => busy.delete(element));
  };
}

/**
 * The second click of a double click is dropped, since by then another button may be under the pointer.
 * @param {() => unknown} task
 */
function onFirstClick(task) {
  return oneAtATime((/** @type {MouseEvent} */ event) => event.detail > 1 || task());
}

/**
 * @param {Child} label
 * @param {() => unknown} task
 * @param {Props} [props]
 */
export function button(label, task, props = {}) {
  const key = typeof label === "string" ? label : undefined;
  return h("button", { key, type: "button", class: "button", onclick: onFirstClick(task), ...props }, label);
}

/**
 * A button that changes only what is shown, so every click counts.
 * @param {Child} label
 * @param {() => unknown} change
 * @param {Props} [props]
 */
export function toggle(label, change, props = {}) {
  return button(label, change, { onclick: () => attempt(change), ...props });
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function switchControl(label, checked, change) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    attempt(() => change(target.checked));
  return h(
    "label",
    { key: label, class: "switch" },
    h("input", { type: "checkbox", role: "switch", checked, onchange }),
    label,
  );
}

/** @param {Children} controls */
export function row(...controls) {
  return h("div", { class: "row" }, controls);
}

/** @param {{next: string | null, loadMore: () => Promise<void>}} list */
export function moreButton(list) {
  return list.next && button(gettext("Show more"), () => list.loadMore());
}
