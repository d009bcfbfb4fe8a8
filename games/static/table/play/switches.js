// A player's four switches, which are the same for one game and as the account's defaults.

import { switchControl } from "../ui/controls.js";
import { gettext } from "../ui/words.js";

/** @import { Settings } from "../api/types.js" */

/**
 * @param {Settings} settings
 * @param {(changes: Partial<Settings>) => unknown} change
 */
export function switches(settings, change) {
  /** @type {[keyof Settings, string][]} */
  const labels = [
    ["email_on_turn", gettext("Email me on my turn")],
    ["count_in_stats", gettext("Count in my statistics")],
    ["show_rules", gettext("Show the rules")],
    ["auto_play_forced", gettext("Play my forced moves for me")],
  ];
  return labels.map(([name, label]) => switchControl(label, settings[name], (on) => change({ [name]: on })));
}
