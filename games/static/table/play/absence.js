// Notices about players who are away, silent or replaced, each with what can be done about it.

import { post } from "../api/client.js";
import { secondsUntil } from "../api/server-time.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";
import { gettext } from "../ui/words.js";
import { nameOf } from "./scene.js";

/**
 * @import { Seat } from "../api/types.js"
 * @import { LiveGame } from "./live-game.js"
 */

const FORFEIT_WARNING_SECONDS = 7 * 24 * 3600;

/** @param {LiveGame} live */
export function absences(live) {
  if (live.shown.status === "finished") return null;
  return [standIn(live), silence(live), forfeit(live), live.shown.seats.map(away)];
}

/** @param {LiveGame} live */
function standIn(live) {
  const { you, seats } = live.shown;
  if (!you || !seats[you.seat].stand_in) return null;
  const reclaim = async () => live.accept(await post(`${live.path}/reclaim`));
  return h(
    "p",
    { class: "notice" },
    gettext("A stand-in is playing for you."),
    button(gettext("Take my seat back"), reclaim),
  );
}

/** @param {LiveGame} live */
function silence(live) {
  const { you, turn, hand_over_at } = live.shown;
  if (!you || turn === null || turn === you.seat || !hand_over_at || secondsUntil(hand_over_at) > 0)
    return null;
  const handOver = async () => live.accept(await post(`${live.path}/hand-over`));
  const text = gettext("%(name)s has not moved for a long time.", { name: nameOf(live.shown, turn) });
  return h("p", { class: "notice" }, text, button(gettext("Call in a stand-in"), handOver));
}

/** @param {LiveGame} live */
function forfeit({ shown: { you, turn, forfeit_at } }) {
  if (turn !== you?.seat || !forfeit_at || secondsUntil(forfeit_at) > FORFEIT_WARNING_SECONDS) return null;
  const text = gettext("Move by %(time)s, or you lose this game.", { time: dateAndTime(forfeit_at) });
  return h("p", { class: "notice" }, text);
}

/** @param {Seat} seat */
function away({ name, away_until, away_note }) {
  if (!away_until) return null;
  const text = gettext("%(name)s is away until %(time)s.", {
    name: name ?? "",
    time: dateAndTime(away_until),
  });
  return h("p", { class: "notice" }, text, away_note && h("q", {}, h("bdi", {}, away_note)));
}
