// The people whom the player follows, and the controls that other pages show of them.

import { put, remove } from "../api/client.js";
import { PagedList } from "../api/pages.js";
import { ensureAccount, session } from "../api/session.js";
import { attempt, button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { markedName } from "../ui/named.js";
import { gettext } from "../ui/words.js";

/** @typedef {{player_id: string, username: string, bot?: boolean}} Player */

/** @type {Player[]} */
let followed = [];
/** @type {string | undefined} Whose list has been asked for on this page. */
let askedFor;
addEventListener("hashchange", () => (askedFor = undefined));

export async function loadFriends() {
  askedFor = session.account?.id;
  /** @type {PagedList<Player>} */
  const list = new PagedList("/me/friends", { query: { limit: 200 } });
  if (askedFor) await list.load();
  while (list.next) await list.loadMore();
  followed = list.items;
}

/** A page that first draws them need not wait: it is drawn again when they have come. */
export function friends() {
  if (!session.account) return [];
  if (askedFor !== session.account.id) {
    followed = [];
    attempt(loadFriends);
  }
  return followed;
}

/** @param {Player} player */
export function followButton({ player_id, username }) {
  if (player_id === session.account?.id) return null;
  const isFollowed = friends().some((friend) => friend.player_id === player_id);
  const change = async () => {
    await ensureAccount();
    await (isFollowed ? remove : put)(`/me/friends/${encodeURIComponent(username)}`);
    await loadFriends();
  };
  return button(isFollowed ? gettext("Unfollow") : gettext("Follow"), change, { key: "follow" });
}

/**
 * Fills in a field of the same form.
 * @param {string} fieldName
 * @param {{player_id: string | null}[]} [seats] Whoever is in one is not offered.
 */
export function friendPicker(fieldName, seats = []) {
  const offered = friends().filter(({ player_id }) => seats.every((seat) => seat.player_id !== player_id));
  if (!offered.length) return null;
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const field = /** @type {HTMLInputElement} */ (target.form?.elements.namedItem(fieldName));
    if (target.value) field.value = target.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // The list shows whoever the field names, so that the arrow keys go on from there after a redraw.
  const typed = /** @type {HTMLInputElement | undefined} */ (document.getElementsByName(fieldName)[0])?.value;
  const options = offered.map((friend) =>
    h("option", { value: friend.username, selected: friend.username === typed }, markedName(friend)),
  );
  return h(
    "label",
    { key: "friends", class: "field" },
    h("span", { class: "label" }, gettext("Or choose a friend")),
    h("select", { onchange }, h("option", { value: "" }, "–"), options),
  );
}
