// The way to a player's profile.

import { h } from "../ui/dom.js";

/** @param {string} username */
export function profileAddress(username) {
  return `#/players/${encodeURIComponent(username)}`;
}

/** @param {string} username */
export function playerLink(username) {
  return h("a", { href: profileAddress(username) }, h("bdi", {}, username));
}
