// The fields for a game's clock and house rules, and the API's values for what was entered in them.

import { valueName } from "../play/terms.js";
import { duration } from "../ui/format.js";
import { field, select } from "../ui/forms.js";
import { gettext } from "../ui/words.js";

/** @import { HouseRule } from "../api/types.js" */

const DAY = 24 * 3600;
const CLOCKS = [15, 30, 60, 300, 3600, DAY, 3 * DAY, 7 * DAY, 14 * DAY];

export function clockField() {
  /** @type {[number, string][]} */
  const clocks = CLOCKS.map((seconds) => [seconds, duration(seconds)]);
  return select(gettext("Time for a turn"), "clock", [["", gettext("No limit")], ...clocks]);
}

/** @param {string} seconds */
export function clockOf(seconds) {
  return seconds ? { seconds_per_turn: Number(seconds) } : null;
}

/**
 * The catalog says what each house rule is called and what it may be, so a new one needs no change here.
 * @param {HouseRule} rule
 */
export function houseRuleField({ name, label, description, choices, minimum, maximum, default: usual }) {
  if (!choices) {
    const input = {
      name: `options/${name}`,
      type: "number",
      min: minimum,
      max: maximum,
      value: usual,
      required: true,
    };
    return field(label, input, description);
  }
  /** @type {[string, string][]} */
  const listed = choices.map((value) => [JSON.stringify(value), valueName(value)]);
  return select(label, `options/${name}`, listed, { chosen: JSON.stringify(usual), help: description });
}

/**
 * @param {HouseRule[]} rules
 * @param {Record<string, string>} values
 */
export function optionsOf(rules, values) {
  const read = (/** @type {HouseRule} */ { name, choices }) =>
    (choices ? JSON.parse : Number)(values[`options/${name}`]);
  return Object.fromEntries(rules.map((rule) => [rule.name, read(rule)]));
}
