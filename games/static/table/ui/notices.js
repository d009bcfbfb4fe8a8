// Telling the player something: aloud to a screen reader, or in a message that everybody sees.

import { byId, h } from "./dom.js";

const SPOKEN_LINES_KEPT = 8;
const TOAST_MS = 7000;

/** @param {string} text */
export function announce(text) {
  const region = byId("spoken");
  region.append(h("p", {}, text));
  if (region.childElementCount > SPOKEN_LINES_KEPT) region.firstElementChild?.remove();
}

/**
 * @param {string} text
 * @param {"good" | "bad"} [tone]
 */
export function toast(text, tone = "good") {
  const message = h("p", { class: ["toast", tone] }, text);
  byId("toasts").replaceChildren(message);
  setTimeout(() => message.remove(), TOAST_MS);
}
