// Who plays best in each game, beside the characters' fixed ratings.

import { catalog, typeChoices } from "../api/catalog.js";
import { h } from "../ui/dom.js";
import { chooser } from "../ui/forms.js";
import { panel, quiet } from "../ui/layout.js";
import { namedCharacter } from "../ui/named.js";
import { gettext } from "../ui/words.js";
import { Board } from "./board.js";
import { ranking } from "./ranking.js";
import { standingsPage } from "./tabs.js";

/** @import { Page } from "../ui/router.js" */

/** @type {Page} */
export async function ratingsPage({ query: { type = catalog.types[0].type, around, cursor }, signal }) {
  const board = new Board(
    "/ratings",
    { type },
    ({ type }) => ({ path: `/ratings/${encodeURIComponent(type ?? "")}`, query: {} }),
    signal,
  );
  await board.open({ around, cursor });

  return () =>
    standingsPage(
      gettext("Ratings"),
      h(
        "div",
        { class: "columns" },
        chooser(gettext("Game"), typeChoices(), board.filters.type ?? "", (type) => board.filter({ type })),
      ),
      ranking(board, gettext("Rating")),
      quiet(gettext("A rating appears here after about 25 counted games under the usual rules.")),
      anchors(board),
    );
}

/** @param {Board} board */
function anchors({ page: { anchors = [] } }) {
  const lines = anchors
    .toReversed()
    .map(({ character, rating }) => h("li", {}, namedCharacter(character), h("b", {}, rating)));
  return panel(gettext("The characters, to compare with"), h("ul", { class: "plays anchors" }, lines));
}
