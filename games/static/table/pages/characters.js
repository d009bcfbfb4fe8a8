// The gallery of AI characters, from the gentlest to the strongest.

import { catalog } from "../api/catalog.js";
import { portrait } from "../ui/art.js";
import { h } from "../ui/dom.js";
import { linkButton, page, quiet } from "../ui/layout.js";
import { gettext } from "../ui/words.js";

/**
 * @import { Character } from "../api/types.js"
 * @import { Page } from "../ui/router.js"
 */

/** @type {Page} */
export function charactersPage() {
  return () =>
    page(
      gettext("Characters"),
      quiet(
        gettext(
          "They see only what you would see in their seat. The higher the level, the fewer the mistakes.",
        ),
      ),
      h("ul", { class: "gallery" }, catalog.characters.map(character)),
    );
}

/** @param {Character} character */
function character({ slug, name, level, description }) {
  const rungs = catalog.characters.map((other) => h("i", { class: [other.level <= level && "reached"] }));
  return h(
    "li",
    { class: "panel" },
    portrait(slug),
    h("h2", {}, name),
    h("p", { class: "level" }, gettext("Level %(level)s", { level }), h("span", { class: "rungs" }, rungs)),
    h("p", {}, description),
    linkButton(gettext("Play with %(name)s", { name }), `#/new?character=${slug}`),
  );
}
