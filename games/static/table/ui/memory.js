// What the browser keeps between visits. Storage can be blocked or full; then it lasts for this visit only.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {any} Null if there is nothing under that name.
 */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`cardpost.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`cardpost.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
