// One member's record against each of the others.

import { typeChoices } from "../api/catalog.js";
import { queryString } from "../api/client.js";
import { PagedList } from "../api/pages.js";
import { session } from "../api/session.js";
import { moreButton, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { chooser } from "../ui/forms.js";
import { dataTable, quiet } from "../ui/layout.js";
import { markedName, namedPlayer } from "../ui/named.js";
import { noteAddress } from "../ui/router.js";
import { gettext } from "../ui/words.js";
import { clubOf, standingsPage } from "./tabs.js";

/**
 * @import { Choice } from "../ui/forms.js"
 * @import { Page } from "../ui/router.js"
 * @import { HeadToHead } from "./types.js"
 */

const LARGEST_PAGE = 200;

/** @type {Page} */
export async function headToHeadPage({ params: { id }, query, signal }) {
  const path = `/clubs/${id}/head-to-head`;
  let filters = { player: query.player ?? session.account?.username ?? "", type: query.type ?? "all" };
  /** @type {PagedList<HeadToHead>} */
  let records = new PagedList(path, { query: filters, signal });
  const [club, members] = await Promise.all([clubOf(id, signal), memberChoices(id, signal), records.load()]);
  const filter = async (/** @type {object} */ changes) => {
    const wanted = (filters = { ...filters, ...changes });
    /** @type {PagedList<HeadToHead>} */
    const found = new PagedList(path, { query: wanted, signal });
    await found.load();
    if (wanted !== filters) return;
    records = found;
    noteAddress(path + queryString(filters));
  };
  const headings = [gettext("Against"), gettext("Games"), gettext("Wins"), gettext("Losses")];
  /** @type {Choice[]} */
  const types = [["all", gettext("All games")], ...typeChoices()];

  return () =>
    standingsPage(
      gettext("Head to head"),
      club,
      h(
        "div",
        { class: "columns" },
        chooser(gettext("Player"), members, filters.player, (player) => filter({ player })),
        chooser(gettext("Game"), types, filters.type, (type) => filter({ type })),
      ),
      h(
        "div",
        { class: "panel head-to-head" },
        records.items.length
          ? [dataTable(headings, records.items.map(line)), row(moreButton(records))]
          : quiet(gettext("No game against another member has ended yet.")),
      ),
      quiet(gettext("A game that somebody else won is neither a win nor a loss here.")),
    );
}

/** @param {HeadToHead} record */
function line({ username, games, won, lost }) {
  return [namedPlayer(username), games, h("b", {}, won), lost];
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Choice[]>}
 */
async function memberChoices(id, signal) {
  /** @type {PagedList<{username: string, bot: boolean}>} */
  const members = new PagedList(`/clubs/${id}/members`, { query: { limit: LARGEST_PAGE }, signal });
  await members.load();
  while (members.next) await members.loadMore();
  return members.items.map((member) => [member.username, markedName(member)]);
}
