// A page of a tournament's standings, with the ways to move about in them.

import { get } from "../api/client.js";
import { session } from "../api/session.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dataTable, panel, quiet, tag } from "../ui/layout.js";
import { gettext } from "../ui/words.js";
import { named, scoreText } from "./parts.js";

/** @import { Standing, Tournament } from "./types.js" */

const ROWS = 20;
const MEDALS = ["gold", "silver", "bronze"];

export class Standings {
  /** @type {{results: Standing[], next: string | null, previous: string | null}} */
  page = { results: [], next: null, previous: null };
  /** @type {Record<string, string | null>} */
  #place = {};

  /**
   * @param {string} path The tournament's.
   * @param {AbortSignal} signal
   */
  constructor(path, signal) {
    this.path = path;
    this.signal = signal;
  }

  /** @param {Record<string, string | null>} place A `cursor`, or the name to open it `around`. */
  async load(place = this.#place) {
    // A refusal leads back to the top, since whoever was looked for may have withdrawn.
    this.#place = place;
    const page = await get(`${this.path}/standings`, {
      query: { ...place, limit: ROWS },
      signal: this.signal,
    }).catch((error) => {
      this.#place = {};
      throw error;
    });
    if (place === this.#place) this.page = page;
  }

  /** @param {Tournament} tournament */
  view(tournament) {
    const { results, next, previous } = this.page;
    const { account } = session;
    const headings = [gettext("Rank"), gettext("Player"), gettext("Score"), gettext("Games")];
    const lines = results.map((one) => [
      h("span", { class: ["rank", one.score > 0 && MEDALS[one.rank - 1]] }, one.rank),
      [named(one), one.withdrawn && [" ", tag(gettext("Withdrawn"))]],
      h("b", {}, scoreText(tournament, one.score)),
      one.played,
    ]);
    const own = results.findIndex(({ player_id }) => player_id === account?.id);
    const turn = (/** @type {string} */ label, /** @type {string | null} */ link) =>
      button(label, () => link && this.load({ cursor: new URL(link).searchParams.get("cursor") }), {
        "aria-disabled": !link,
      });
    return panel(
      gettext("Standings"),
      results.length
        ? h("div", { class: "ranking entrants" }, dataTable(headings, lines, own))
        : quiet(gettext("Nobody has entered yet.")),
      (previous || next) &&
        row(
          turn(gettext("Higher"), previous),
          turn(gettext("Lower"), next),
          account &&
            tournament.you &&
            button(gettext("Find me"), () => this.load({ around: account.username })),
        ),
    );
  }
}
