// A game in a few lines, for somebody who has never seen it. It stays open until they close it.

import { skinOf } from "../skins/index.js";
import { h } from "../ui/dom.js";
import { drawer } from "../ui/layout.js";
import { recall, remember } from "../ui/memory.js";
import { gettext } from "../ui/words.js";

/** @param {string} type */
export function primer(type) {
  const lines = skinOf(type).primer();
  if (!lines.length) return null;
  const list = h(
    "ol",
    { class: "primer" },
    lines.map((line) => h("li", {}, line)),
  );
  const panel = drawer(gettext("In brief"), !recall(`knows.${type}`), list);
  panel.ontoggle = (event) => panel.isConnected && remember(`knows.${type}`, event.newState === "closed");
  return panel;
}
