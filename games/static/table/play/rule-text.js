// The API's rule text: paragraphs between blank lines, and headings that start with "## ".

import { h } from "../ui/dom.js";

/**
 * @param {string} text
 * @param {"h2" | "h3"} heading
 */
export function ruleText(text, heading) {
  const block = (/** @type {string} */ line) =>
    line.startsWith("## ") ? h(heading, {}, line.slice(3)) : h("p", {}, line);
  return h("div", { class: "prose" }, text.split(/\n\n+/).map(block));
}
