// The front page: one click from here is a game against the AI.

import { cardOf, catalog } from "../api/catalog.js";
import { get } from "../api/client.js";
import { session } from "../api/session.js";
import { sitDown } from "../play/opening.js";
import { skinOf } from "../skins/index.js";
import { portrait } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { title } from "../ui/layout.js";
import { gettext } from "../ui/words.js";
import { gameList } from "./game-list.js";

/**
 * @import { GameType } from "../api/types.js"
 * @import { Page } from "../ui/router.js"
 */

/** @type {Page} */
export async function homePage({ signal }) {
  const waiting = session.account
    ? (await get("/games", { query: { my_turn: true, limit: 3 }, signal })).results
    : [];
  return () => [
    h(
      "div",
      { class: "hero" },
      title(gettext("Pull up a chair")),
      h(
        "p",
        {},
        gettext("Play at once against the AI, or with friends at your own pace. You need no account."),
      ),
      h("div", { class: "covers" }, catalog.types.map(cover)),
    ),
    h(
      "div",
      { class: "page" },
      waiting.length > 0 && gameList(gettext("Waiting on you"), waiting),
      company(),
    ),
  ];
}

/** @param {GameType} type */
function cover({ type, name }) {
  const skin = skinOf(type);
  const fan = skin.cover.map((id, index) =>
    h("span", { vars: { spread: index - (skin.cover.length - 1) / 2 } }, skin.face(cardOf(type, id))),
  );
  const label = gettext("Play %(game)s", { game: name });
  return h(
    "section",
    { class: "cover" },
    h("div", { class: "fan", "aria-hidden": true }, fan),
    h("h2", {}, name),
    h("p", {}, skin.blurb()),
    button(label, () => sitDown("/games", { type }), { class: "button primary large" }),
    h(
      "p",
      { class: "links" },
      h("a", { href: `#/new?type=${type}` }, gettext("Set up a game")),
      h("a", { href: `#/rules/${type}` }, gettext("How to play")),
    ),
  );
}

function company() {
  return h(
    "section",
    { class: "company" },
    h("h2", {}, gettext("Twelve characters, and not one of them peeks")),
    h(
      "div",
      { class: "lineup" },
      catalog.characters.map(({ slug }) => portrait(slug)),
    ),
    h("a", { href: "#/characters" }, gettext("Meet the characters")),
  );
}
