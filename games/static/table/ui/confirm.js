// Asking before something that cannot be undone.

import { h } from "./dom.js";
import { gettext } from "./words.js";

/**
 * @param {string} question
 * @param {string} yes What the confirming button says.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-labelledby": "question" }));
  dialog.append(
    h("p", { id: "question" }, question),
    h(
      "form",
      { method: "dialog", class: "row" },
      h("button", { class: "button", autofocus: true }, gettext("Go back")),
      h("button", { class: "button danger", value: "yes" }, yes),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
