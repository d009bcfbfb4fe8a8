// Saving an answer of the API as a file. A plain link could not send the token.

import { get } from "../api/client.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

const TIME_TO_SAVE_MS = 60_000;

/**
 * @param {string} label
 * @param {string} path
 * @param {string} filename
 */
export function downloadButton(label, path, filename) {
  return button(label, async () => {
    const file = new Blob([JSON.stringify(await get(path), null, 2)], { type: "application/json" });
    const href = URL.createObjectURL(file);
    h("a", { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE_MS);
  });
}
