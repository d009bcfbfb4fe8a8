// A game's rules under the house rules in the address, and its cards.

import { gameType } from "../api/catalog.js";
import { get } from "../api/client.js";
import { primer } from "../play/primer.js";
import { ruleText } from "../play/rule-text.js";
import { skinOf } from "../skins/index.js";
import { spread } from "../skins/parts.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { page, panel } from "../ui/layout.js";
import { gettext } from "../ui/words.js";

/** @import { Page } from "../ui/router.js" */

/** @type {Page} */
export async function rulesPage({ params, query, signal }) {
  const { type, rules } = await get(`/game-types/${params.type}/rules`, { query, signal });
  const { name, cards } = gameType(type);
  const pack = () => spread(cards.filter((card) => card.by_default).map((card) => [skinOf(type).face(card)]));
  return () =>
    page(
      gettext("How to play %(game)s", { game: name }),
      history.length > 1 && row(button(gettext("Go back"), () => history.back())),
      primer(type),
      h("div", { class: "panel" }, ruleText(rules, "h2")),
      panel(gettext("The pack"), h("div", { class: "pack" }, pack())),
    );
}
