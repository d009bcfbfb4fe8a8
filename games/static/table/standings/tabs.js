// The three pages of standings, as one page with tabs.

import { h } from "../ui/dom.js";
import { page } from "../ui/layout.js";
import { menuLink } from "../ui/menu-link.js";
import { gettext } from "../ui/words.js";

/** @import { Children } from "../ui/dom.js" */

/**
 * @param {string} heading
 * @param {Children} content
 */
export function standingsPage(heading, ...content) {
  const tabs = [
    menuLink("/leaderboards", gettext("Wins")),
    menuLink("/ratings", gettext("Ratings")),
    menuLink("/players-of-the-month", gettext("Players of the Month")),
  ];
  return page(heading, h("nav", { class: "tabs", "aria-label": gettext("Leaderboards") }, tabs), content);
}
