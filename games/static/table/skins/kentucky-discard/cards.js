// The faces of Kentucky Discard. Each colour has a shape too, so that colour is never the only sign.

import { cardOf } from "../../api/catalog.js";
import { animal, sign } from "../../ui/art.js";
import { h } from "../../ui/dom.js";
import { gettext, ngettext } from "../../ui/words.js";

/** @import { Card } from "../../api/types.js" */

/** @param {string} id */
export function discardCard(id) {
  return cardOf("kentucky-discard", id);
}

/** @param {Card} card */
export function face(card) {
  const { colour, rank, points } = card;
  const corner = [rank && h("b", {}, rank), sign(colour ?? "feather")];
  return h(
    "span",
    { class: ["card", "suited", colour ?? "bird"], role: "img", "aria-label": spoken(card) },
    h("span", { class: "corner" }, corner),
    colour ? h("span", { class: "emblem" }, sign(colour)) : animal("bird"),
    h(
      "span",
      { class: "corner opposite" },
      corner.map((part) => part && part.cloneNode(true)),
    ),
    !!points && h("span", { class: "worth" }, points),
  );
}

/** @param {Card} card */
function spoken({ name, points }) {
  return points ? `${name}, ${pointsText(points)}` : name;
}

/** @param {number} points */
export function pointsText(points) {
  return ngettext("%(count)s point", "%(count)s points", points);
}

/** @param {string} colour */
export function colourName(colour) {
  /** @type {Record<string, string | undefined>} */
  const names = {
    black: gettext("Black"),
    green: gettext("Green"),
    red: gettext("Red"),
    yellow: gettext("Yellow"),
  };
  return names[colour] ?? colour;
}

/**
 * A colour's shape and name.
 * @param {string} colour
 */
export function suit(colour) {
  return h("span", { class: ["suit", colour] }, sign(colour), h("span", {}, colourName(colour)));
}
