// Times, lengths of time and numbers, as the page's language writes them.

import { gettext, language, ngettext } from "./words.js";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** @param {string} time RFC 3339. */
export function dateAndTime(time) {
  const dateStyle = knowsMonths() ? "medium" : "short";
  return new Date(time).toLocaleString(language(), { dateStyle, timeStyle: "short" });
}

/** Chrome has no names for the Kazakh months, and writes "M12". */
function knowsMonths() {
  return !/\d/.test(new Date().toLocaleDateString(language(), { month: "long" }));
}

/** @param {string} month Such as `2026-12`. */
export function monthName(month) {
  const [year, number] = month.split("-").map(Number);
  const names = [
    gettext("January"),
    gettext("February"),
    gettext("March"),
    gettext("April"),
    gettext("May"),
    gettext("June"),
    gettext("July"),
    gettext("August"),
    gettext("September"),
    gettext("October"),
    gettext("November"),
    gettext("December"),
  ];
  return gettext("%(month)s %(year)s", { month: names[number - 1], year });
}

/**
 * A length of time, in the largest unit that does not blur it.
 * @param {number} seconds
 */
export function duration(seconds) {
  const suits = (/** @type {number} */ unit) => seconds === unit || seconds >= 2 * unit;
  if (suits(DAY)) return ngettext("%(count)s day", "%(count)s days", Math.round(seconds / DAY));
  if (suits(HOUR)) return ngettext("%(count)s hour", "%(count)s hours", Math.round(seconds / HOUR));
  if (suits(MINUTE)) return ngettext("%(count)s minute", "%(count)s minutes", Math.round(seconds / MINUTE));
  return ngettext("%(count)s second", "%(count)s seconds", seconds);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return share.toLocaleString(language(), { style: "percent" });
}

/** @param {number} number */
export function signed(number) {
  return number.toLocaleString(language(), { signDisplay: "exceptZero" });
}

/** @param {string[]} items */
export function listOf(items) {
  return new Intl.ListFormat(language()).format(items);
}

/**
 * Words for an id that this version of the table has never heard of.
 * @param {string} id
 */
export function plainWords(id) {
  return id.replace(/[-_]/g, " ");
}
