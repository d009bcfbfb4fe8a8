// The strongest character's view of the moves open to the player.

import { order } from "../api/client.js";
import { skinOf } from "../skins/index.js";
import { sign } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { quiet } from "../ui/layout.js";
import { announce } from "../ui/notices.js";
import { redraw } from "../ui/screen.js";
import { gettext } from "../ui/words.js";

/**
 * @import { Hint } from "../api/types.js"
 * @import { Scene } from "./scene.js"
 */

const MOVES_SHOWN = 3;

/**
 * @param {AbortSignal} signal
 * @returns {(scene: Scene) => HTMLElement | null}
 */
export function hintCorner(signal) {
  /** @type {Hint | null} */
  let hint = null;
  let isThinking = false;

  const ask = async (/** @type {Scene} */ { game }) => {
    isThinking = true;
    redraw();
    hint = await order(`/games/${game.id}/hint`, signal).finally(() => (isThinking = false));
    const best = hint?.moves[0].move;
    if (best) announce(gettext("Hint: %(move)s", { move: skinOf(game.type).describe(best, game.type) }));
  };

  return (scene) => {
    const { game, moves } = scene;
    if (!game.you?.hints || !moves.length) return null;
    const advice = hint?.version === game.version ? ranking(scene, hint) : null;
    const label = isThinking ? gettext("Thinking…") : gettext("Hint");
    const props = { "aria-expanded": !!advice, "aria-busy": isThinking };
    return h(
      "div",
      { class: "hint" },
      button([sign("lamp"), h("span", {}, label)], () => (advice ? (hint = null) : ask(scene)), props),
      advice && h("div", { class: "placard advice" }, advice),
    );
  };
}

/**
 * @param {Scene} scene
 * @param {Hint} hint
 */
function ranking({ game, play }, hint) {
  const line = (/** @type {Hint["moves"][number]} */ { move, win_chance }) =>
    h(
      "li",
      {},
      button(skinOf(game.type).describe(move, game.type), () => play(move)),
      h("b", {}, percent(win_chance)),
    );
  return [
    h("ol", { class: "plays" }, hint.moves.slice(0, MOVES_SHOWN).map(line)),
    quiet(gettext("Each move is shown with your chance of winning after it.")),
  ];
}
