// The Players of the Month.

import { gameType } from "../api/catalog.js";
import { queryString } from "../api/client.js";
import { PagedList } from "../api/pages.js";
import { sign } from "../ui/art.js";
import { moreButton, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { monthName } from "../ui/format.js";
import { panel, quiet } from "../ui/layout.js";
import { namedPlayer } from "../ui/named.js";
import { gettext } from "../ui/words.js";
import { standingsPage } from "./tabs.js";

/**
 * @import { Page } from "../ui/router.js"
 * @import { Title } from "./types.js"
 */

/** @type {Page} */
export async function titlesPage({ signal }) {
  /** @type {PagedList<Title>} */
  const titles = new PagedList("/players-of-the-month", { signal });
  await titles.load();
  const winners = (/** @type {string} */ month) =>
    panel(
      monthName(month),
      h("ul", { class: "honours" }, titles.items.filter((title) => title.month === month).map(winner)),
    );
  return () =>
    standingsPage(
      gettext("Players of the Month"),
      quiet(gettext("When a month ends, the title goes to whoever won most against registered players.")),
      [...new Set(titles.items.map(({ month }) => month))].map(winners),
      !titles.items.length && h("div", { class: "panel" }, quiet(gettext("No title has been won yet."))),
      row(moreButton(titles)),
    );
}

/** @param {Title} title */
export function titleName({ type }) {
  return type ? gameType(type).name : gettext("All games");
}

/** @param {Title} title */
function winner(title) {
  const { month, type, username, points, games } = title;
  const board = `#/leaderboards${queryString({ month, type, pool: "people" })}`;
  return h(
    "li",
    { class: [!type && "overall"] },
    sign("crown"),
    namedPlayer(username),
    h("span", {}, titleName(title)),
    h("a", { class: "quiet", href: board }, gettext("Won %(won)s of %(games)s", { won: points, games })),
  );
}
