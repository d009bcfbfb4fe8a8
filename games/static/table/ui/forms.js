// Forms whose refusals appear at the field that the API points to.

import { Refusal } from "../api/refusal.js";
import { attempt, oneAtATime } from "./controls.js";
import { h } from "./dom.js";

/** @import { Children, Props } from "./dom.js" */

/**
 * @param {string} label What the submit button says.
 * @param {(values: Record<string, string>) => unknown} submit Given each named field's text.
 * @param {Children} fields
 */
export function form(label, submit, ...fields) {
  const onsubmit = oneAtATime(async (/** @type {SubmitEvent} */ event) => {
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    try {
      await submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`])));
      clearPasswords(element);
    } catch (error) {
      if (error instanceof Refusal) pointAtField(element, error);
      throw error;
    }
  });
  const submitButton = h("button", { class: "button primary" }, label);
  return h("form", { key: label, class: "form", onsubmit }, fields, submitButton);
}

/**
 * @param {string} label
 * @param {Props & {name: string}} input Its name is the field's JSON Pointer, less the first slash.
 * @param {string} [help]
 */
export function field(label, input, help) {
  return labelled(input.name, label, h("input", input), help);
}

/** @typedef {[value: string | number, label: string]} Choice */

/**
 * A list to choose from, which its form reads.
 * @param {string} label
 * @param {string} name
 * @param {Choice[]} choices
 * @param {{chosen?: string | number, help?: string, onchange?: Function}} [details]
 */
export function select(label, name, choices, { chosen, help, onchange } = {}) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return labelled(name, label, h("select", { name, onchange }, options), help);
}

/**
 * A list to choose from, which acts at once.
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string | number} chosen
 * @param {(value: string) => unknown} change
 */
export function chooser(label, choices, chosen, change) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    attempt(() => change(target.value));
  return select(label, label, choices, { chosen, onchange });
}

/**
 * @param {string} key
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
function labelled(key, label, control, help) {
  return h(
    "label",
    { key, class: "field" },
    h("span", { class: "label" }, label),
    control,
    help && h("small", {}, help),
  );
}

/**
 * @param {HTMLFormElement} element
 * @param {Refusal} refusal
 */
function pointAtField(element, refusal) {
  for (const { pointer, detail } of refusal.errors) {
    const input = element.elements.namedItem(pointer.slice(1));
    if (!(input instanceof HTMLInputElement)) continue;
    input.setCustomValidity(detail);
    element.addEventListener("input", () => input.setCustomValidity(""), { once: true });
  }
  element.reportValidity();
}

/** @param {HTMLFormElement} element */
function clearPasswords(element) {
  for (const input of element.querySelectorAll("input")) {
    if (input.type === "password") input.value = "";
  }
}
