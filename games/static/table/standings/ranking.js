// A board as a table, with the ways to move about in it.

import { session } from "../api/session.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/forms.js";
import { dataTable, quiet } from "../ui/layout.js";
import { namedPlayer } from "../ui/named.js";
import { gettext } from "../ui/words.js";

/**
 * @import { Board } from "./board.js"
 * @import { BoardRow } from "./types.js"
 */

const MEDALS = ["gold", "silver", "bronze"];

/**
 * @param {Board} board
 * @param {string} measure What the players are ranked by.
 */
export function ranking(board, measure) {
  const { results } = board.page;
  const sought = (board.place.around ?? session.account?.username)?.toLowerCase();
  const marked = results.findIndex(({ username }) => username.toLowerCase() === sought);
  const headings = [gettext("Rank"), gettext("Player"), measure, gettext("Games")];
  return h(
    "div",
    { class: "panel ranking" },
    h("div", { role: "status" }, board.notFound && h("p", { class: "notice" }, board.notFound)),
    results.length
      ? [dataTable(headings, results.map(line), marked), paging(board), finding(board)]
      : quiet(gettext("Nobody is on this board yet.")),
  );
}

/** @param {BoardRow} row */
function line({ rank, username, points, rating, games }) {
  return [
    h("span", { class: ["rank", MEDALS[rank - 1]] }, rank),
    namedPlayer(username),
    h("b", {}, points ?? rating),
    games,
  ];
}

/** @param {Board} board */
function paging(board) {
  const { previous, next } = board.page;
  const { account } = session;
  const turn = (/** @type {string} */ label, /** @type {string | null} */ link) =>
    button(label, () => link && board.follow(link), { "aria-disabled": !link });
  return row(
    (previous || next) && [turn(gettext("Higher"), previous), turn(gettext("Lower"), next)],
    account && !account.guest && button(gettext("Find me"), () => board.open({ around: account.username })),
    h("a", { class: "trailing", href: board.csv }, gettext("Download as CSV")),
  );
}

/** @param {Board} board */
function finding(board) {
  const name = field(gettext("A player's name"), { name: "around", required: true, autocomplete: "off" });
  return h(
    "search",
    { class: "inline" },
    form(gettext("Find"), ({ around }) => board.open({ around }), name),
  );
}
