// A player's chance of winning move by move, and their costliest decisions.

import { skinOf } from "../skins/index.js";
import { lineChart } from "../ui/chart.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { quiet } from "../ui/layout.js";
import { gettext } from "../ui/words.js";

/** @import { Mistake, Review } from "../api/types.js" */

/**
 * @param {Review} review
 * @param {string} type
 * @param {number} version The move being looked at.
 * @param {(version: number) => unknown} goTo
 */
export function reviewOf({ chances, mistakes }, type, version, goTo) {
  const marks = mistakes.map((mistake) => mistake.version);
  const label = gettext("Your chance of winning, move by move. Here it is %(chance)s.", {
    chance: percent(chances[version]),
  });
  return [
    lineChart({ label, values: chances, low: 0, high: 1, format: percent, marks, cursor: version }),
    h("h3", {}, gettext("Your costliest decisions")),
    mistakes.length
      ? h(
          "ol",
          { class: "mistakes" },
          mistakes.map((mistake) => lesson(mistake, type, goTo)),
        )
      : quiet(gettext("None of your moves cost much. Well played!")),
  ];
}

/**
 * @param {Mistake} mistake
 * @param {string} type
 * @param {(version: number) => unknown} goTo
 */
function lesson({ version, move, better, cost }, type, goTo) {
  const { describe } = skinOf(type);
  const gaps = { move: describe(move, type), better: describe(better, type), cost: percent(cost) };
  return h(
    "li",
    {},
    button(gettext("Move %(number)s", { number: version + 1 }), () => goTo(version)),
    gettext("You chose “%(move)s”. “%(better)s” was better by %(cost)s.", gaps),
  );
}
