// "Away until": set once, and shown to the others in every game.

import { put, remove } from "../api/client.js";
import { resumeSession, session } from "../api/session.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";
import { field, form } from "../ui/forms.js";
import { panel, quiet } from "../ui/layout.js";
import { gettext } from "../ui/words.js";

/** @import { Account } from "../api/types.js" */

/** @param {Account} account */
export function awayPanel({ away }) {
  return panel(gettext("Away"), away ? notice(away) : leaving());
}

/** @param {NonNullable<Account["away"]>} away */
function notice({ until, note }) {
  return [
    h(
      "p",
      {},
      gettext("You are away until %(time)s.", { time: dateAndTime(until) }),
      " ",
      note && h("q", {}, note),
    ),
    button(gettext("I am back"), () => remove("/me/away").then(resumeSession)),
  ];
}

function leaving() {
  const leave = async (/** @type {Record<string, string>} */ { until, note }) => {
    session.account = await put("/me/away", { until: new Date(`${until}T23:59`).toISOString(), note });
  };
  return [
    quiet(
      gettext("The others in your games see this, and slow clocks wait for you. Your next move clears it."),
    ),
    form(
      gettext("Say that I am away"),
      leave,
      field(gettext("Last day away"), { name: "until", type: "date", max: "9999-12-31", required: true }),
      field(gettext("A note, if you like"), { name: "note", autocomplete: "off" }),
    ),
  ];
}
