// Builds elements. Strings only ever become text nodes, so what players type can never become markup.

/**
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 * @typedef {string | (string | false | null | undefined)[]} Classes
 * @typedef {{key?: string | number, class?: Classes, vars?: Record<string, string | number>,
 *   [attribute: string]: unknown}} Props
 */

/**
 * An HTML element. Props are attributes, except `on...` (a handler), `vars` (CSS custom properties, which a
 * strict Content-Security-Policy allows where a style attribute is not) and `key` (see patch.js).
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Props} [props]
 * @param {Children} children
 */
export function h(tag, props = {}, ...children) {
  return fill(document.createElement(tag), props, children);
}

/**
 * An SVG element, built like `h`.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Props} [props]
 * @param {Children} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * An element that the page's template is known to have.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 * @param {Children} children
 */
function fill(element, { key, class: classes, vars = {}, ...attributes }, children) {
  setAttribute(element, "data-key", key);
  setAttribute(element, "class", classes && [classes].flat().filter(Boolean).join(" "));
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, String(value));
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  if (value === null || value === undefined) return;
  if (name.startsWith("on")) Reflect.set(element, name, value);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, String(value));
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined || child === "") return [];
  return [typeof child === "number" ? String(child) : child];
}
