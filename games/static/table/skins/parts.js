// The pieces that every skin builds with.

import { h } from "../ui/dom.js";
import { gettext } from "../ui/words.js";

/** @import { Child } from "../ui/dom.js" */

const MOST_IN_A_NARROW_ROW = 6;

/**
 * @param {Child[]} cards
 * @param {boolean} isChoosing Whether a card is to be chosen now, so that the others should step back.
 */
export function handOf(cards, isChoosing) {
  const size = cards.length || 1;
  const across = size > MOST_IN_A_NARROW_ROW ? Math.ceil(size / 2) : size;
  const props = { class: ["hand", isChoosing && "choosing"], vars: { size, across } };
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
