// The players whom this one will not sit with.

import { put, remove } from "../api/client.js";
import { PagedList } from "../api/pages.js";
import { button, moreButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/forms.js";
import { panel, quiet } from "../ui/layout.js";
import { markedName } from "../ui/named.js";
import { gettext } from "../ui/words.js";

/** @import { Refusal } from "../api/refusal.js" */

/** @typedef {{player_id: string, username: string, bot: boolean}} Blocked */

/** @param {string} username */
export function blockPath(username) {
  return `/me/blocks/${encodeURIComponent(username)}`;
}

/** @param {Refusal} refusal */
function unknownName(refusal) {
  if (refusal.status === 404) refusal.message = gettext("No player has that name.");
  throw refusal;
}

/** @param {AbortSignal} signal */
export async function blocksPanel(signal) {
  /** @type {PagedList<Blocked>} */
  const blocks = new PagedList("/me/blocks", { signal });
  const reload = () => blocks.load();
  await reload();
  const block = (/** @type {Record<string, string>} */ { blocked }) =>
    put(blockPath(blocked)).then(reload, unknownName);
  const line = (/** @type {Blocked} */ { player_id, username, bot }) =>
    h(
      "li",
      { key: player_id },
      h("bdi", {}, markedName({ username, bot })),
      button(gettext("Unblock"), () => remove(blockPath(username)).then(reload)),
    );
  return () =>
    panel(
      gettext("Blocked players"),
      quiet(gettext("You and they cannot invite each other, or join each other's tables.")),
      h("ul", { class: "plays" }, blocks.items.map(line)),
      moreButton(blocks),
      form(
        gettext("Block"),
        block,
        field(gettext("A player's name"), { name: "blocked", required: true, autocomplete: "off" }),
      ),
    );
}
