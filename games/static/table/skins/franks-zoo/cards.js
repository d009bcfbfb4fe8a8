// The faces of Frank's Zoo, and the words for a set of them.

import { cardOf, sorted } from "../../api/catalog.js";
import { animal, sign } from "../../ui/art.js";
import { h } from "../../ui/dom.js";
import { listOf } from "../../ui/format.js";
import { gettext } from "../../ui/words.js";

/** @import { Card } from "../../api/types.js" */

const TYPE = "franks-zoo";

/** @param {string} id */
export function zooCard(id) {
  return cardOf(TYPE, id);
}

/**
 * The animals that beat this one look down on it from the top of its card.
 * @param {Card} card
 */
export function face(card) {
  const predators = card.beaten_by ?? [];
  const band = predators.length ? predators.map(animal) : sign(card.id === "joker" ? "plus" : "crown");
  return h(
    "span",
    { class: ["card", "zoo", card.id], role: "img", "aria-label": spoken(card), title: spoken(card) },
    h("span", { class: ["predators", predators.length > 4 && "many"] }, band),
    h("span", { class: "habitat" }, animal(card.id)),
    h("span", { class: "caption", vars: { letters: card.name.length } }, card.name),
  );
}

/** @param {Card} card */
function spoken({ name, beaten_by }) {
  if (!beaten_by?.length) return name;
  const animals = listOf(beaten_by.map((id) => zooCard(id).name));
  return gettext("%(animal)s, beaten by: %(animals)s", { animal: name, animals });
}

/**
 * @param {string[]} cards
 * @returns {[id: string, count: number][]}
 */
export function tally(cards) {
  return [...new Set(sorted(TYPE, cards))].map((id) => [id, cards.filter((card) => card === id).length]);
}

/**
 * Such as "2 × Fox + Joker".
 * @param {string[]} cards
 */
export function setName(cards) {
  return tally(cards)
    .map(([id, count]) => (count > 1 ? `${count} × ${zooCard(id).name}` : zooCard(id).name))
    .join(" + ");
}

/**
 * A set in small pictures.
 * @param {string[]} cards
 */
export function setPicture(cards) {
  const part = (/** @type {[string, number]} */ [id, count]) => h("span", {}, `${count}×`, animal(id));
  return h("span", { class: "set", role: "img", "aria-label": setName(cards) }, tally(cards).map(part));
}
