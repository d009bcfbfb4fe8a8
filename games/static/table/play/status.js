// The line above the hand: whose turn it is, what they are to do, and how long they have.

import { secondsUntil } from "../api/server-time.js";
import { skinOf } from "../skins/index.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { gettext } from "../ui/words.js";
import { nameOf } from "./scene.js";

/** @import { Scene } from "./scene.js" */

const URGENT_SECONDS = 10;

/** @param {Scene} scene */
export function status(scene) {
  const { game, interlude, moves } = scene;
  const isAwaited = game.turn !== null && game.turn !== game.you?.seat && !interlude;
  return h(
    "p",
    { class: ["status", moves.length > 0 && "yours"] },
    moves.length > 0 && [h("strong", {}, gettext("Your turn.")), " ", skinOf(game.type).prompt(scene)],
    isAwaited && gettext("Waiting for %(name)s…", { name: nameOf(game, game.turn ?? 0) }),
    game.deadline && [" ", clock(secondsUntil(game.deadline))],
  );
}

/** @param {number} seconds */
function clock(seconds) {
  const props = { class: ["clock", seconds <= URGENT_SECONDS && "urgent"], role: "timer" };
  return h("span", props, gettext("%(time)s left", { time: duration(seconds) }));
}
