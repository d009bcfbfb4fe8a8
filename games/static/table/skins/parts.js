// The pieces that every skin builds with.

import { h } from "../ui/dom.js";
import { gettext } from "../ui/words.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * @param {Child[]} cards
 * @param {boolean} isChoosing Whether a card is to be chosen now, so that the others should step back.
 */
export function handOf(cards, isChoosing) {
  const props = { class: ["hand", isChoosing && "choosing"], vars: { size: cards.length || 1 } };
  return h("div", { ...props, role: "group", "aria-label": gettext("Your hand") }, cards);
}

/** @param {Child[]} buttons */
export function choices(...buttons) {
  return h("div", { class: "choices", role: "group", "aria-label": gettext("Your moves") }, buttons);
}

/**
 * Small cards in a row, each with a word under it.
 * @param {[card: Child, caption?: string][]} cards
 */
export function spread(cards) {
  const item = (/** @type {[Child, string?]} */ [card, caption]) =>
    h("li", {}, card, caption && h("bdi", {}, caption));
  return h("ul", { class: "spread" }, cards.map(item));
}
