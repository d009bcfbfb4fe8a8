// The pieces that pages are laid out with.

import { h } from "./dom.js";

/** @import { Child, Children } from "./dom.js" */

/**
 * A page's one top heading. The router moves the focus to it, and names the tab after it.
 * @param {string} text
 */
export function title(text) {
  return h("h1", { tabindex: -1 }, text);
}

/**
 * @param {string} heading
 * @param {Children} content
 */
export function page(heading, ...content) {
  return h("div", { class: "page" }, title(heading), content);
}

/**
 * @param {string} heading
 * @param {Children} content
 */
export function panel(heading, ...content) {
  return h("section", { key: heading, class: "panel" }, h("h2", {}, heading), content);
}

/**
 * A panel that the reader can open and close.
 * @param {string} heading
 * @param {boolean} open How it starts.
 * @param {Children} content
 */
export function drawer(heading, open, ...content) {
  return h("details", { key: heading, class: "panel", open }, h("summary", {}, heading), content);
}

/** @param {string} text */
export function quiet(text) {
  return h("p", { class: "quiet" }, text);
}

/**
 * Words for a screen reader, where a picture or a place tells everybody else.
 * @param {string} text
 */
export function unseen(text) {
  return h("span", { class: "unseen" }, text);
}

/**
 * @param {Child} label
 * @param {string} href
 */
export function linkButton(label, href) {
  return h("a", { key: href, class: "button", href }, label);
}

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows
 * @param {number} [marked] The row that stands out.
 */
export function dataTable(headings, rows, marked) {
  const cells = (/** @type {Child[]} */ row) => row.map((cell) => h("td", {}, cell));
  return h(
    "table",
    { class: "data" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((row, index) => h("tr", { class: [index === marked && "marked"] }, cells(row))),
    ),
  );
}

/**
 * @param {string} text
 * @param {"warning" | "strong" | "said"} [tone]
 */
export function tag(text, tone) {
  return h("span", { key: text, class: ["tag", tone] }, text);
}
