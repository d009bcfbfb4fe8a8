// Translation, from Django's `djangojs` catalogs. Keys are literal English with `%(name)s` gaps.

/** @typedef {Record<string, string | number>} Gaps */

/** @type {Record<string, string | string[]>} */
let catalog = {};

/** Each language in its own words, so that anybody can find theirs. */
export const LANGUAGES = { en: "English", hu: "Magyar", kk: "Қазақша" };

/** The language of the page, which the API is asked to answer in too. */
export function language() {
  return document.documentElement.lang;
}

/** @param {string} code */
export async function loadLanguage(code) {
  const response = await fetch("/words.json", { headers: { "Accept-Language": code } });
  catalog = (await response.json()).catalog;
  document.documentElement.lang = response.headers.get("Content-Language") ?? "en";
}

/**
 * @param {string} english
 * @param {Gaps} [gaps]
 */
export function gettext(english, gaps = {}) {
  const [text] = [catalog[english] ?? english].flat();
  return fillGaps(text, gaps);
}

/**
 * A text with a `%(count)s` gap. All three languages have one form for 1 and one for the rest.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
export function ngettext(one, many, count) {
  const forms = [catalog[one] ?? [one, many]].flat();
  return fillGaps(forms[count === 1 ? 0 : forms.length - 1], { count });
}

/**
 * @param {string} text
 * @param {Gaps} gaps
 */
function fillGaps(text, gaps) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(gaps[name]));
}
