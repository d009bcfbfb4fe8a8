// A player or a character by name, with their picture.

import { catalog } from "../api/catalog.js";
import { monogram, portrait } from "./art.js";
import { h } from "./dom.js";
import { gettext } from "./words.js";

/** @param {string} username */
export function profileAddress(username) {
  return `#/players/${encodeURIComponent(username)}`;
}

/** @param {string} username */
export function namedPlayer(username) {
  return h(
    "a",
    { class: "named", href: profileAddress(username) },
    monogram(username),
    h("bdi", {}, username),
  );
}

/**
 * For where a tag cannot go, such as an option of a list.
 * @param {{username: string, bot?: boolean}} player
 */
export function markedName({ username, bot }) {
  return bot ? `${username} (${gettext("Bot")})` : username;
}

/** @param {string} slug */
export function namedCharacter(slug) {
  const name = catalog.characters.find((character) => character.slug === slug)?.name ?? slug;
  return h("span", { class: "named" }, portrait(slug), name);
}
