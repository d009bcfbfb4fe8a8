// The talk at a table: a drawer for the stage, and a bubble for each seat.

import { queryString } from "../api/client.js";
import { session } from "../api/session.js";
import { conductButtons } from "../pages/conduct.js";
import { isDrawerOpen } from "../play/stage.js";
import { button, row, switchControl, toggle } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";
import { form } from "../ui/forms.js";
import { quiet } from "../ui/layout.js";
import { markedName } from "../ui/named.js";
import { here } from "../ui/router.js";
import { redraw } from "../ui/screen.js";
import { gettext, language } from "../ui/words.js";
import { isMine, Talk } from "./talk.js";

/**
 * @import { Game, GameEvent, Seat } from "../api/types.js"
 * @import { Message } from "./talk.js"
 */

const NAME = "talk";
const LONGEST_MESSAGE = 1000;
const BALLOON = "M5 3h14a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3h-8l-6 5v-5a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3Z";

/** @type {string | null} The message whose Block and Report are shown. */
let picked = null;

/**
 * @param {string} gameId
 * @param {AbortSignal} signal
 */
export function tableTalk(gameId, signal) {
  const talk = new Talk(gameId, signal);
  for (const type of ["resize", "visibilitychange"]) addEventListener(type, redraw, { signal });
  // The dialog may have blocked somebody, which no event tells.
  addEventListener("close", () => talk.reload(), { signal, capture: true });
  return {
    hear: (/** @type {GameEvent} */ event) => talk.hear(event),
    drawer: (/** @type {Game} */ game) => drawer(talk, game),
    seatSays: (/** @type {Seat} */ seat) =>
      talk.fresh.findLast(({ player_id }) => player_id === seat.player_id)?.text,
  };
}

/**
 * @param {Talk} talk
 * @param {Game} game
 */
function drawer(talk, { you, seats, status }) {
  const hasCompany = status === "waiting" || seats.filter(({ kind }) => kind === "human").length > 1;
  talk.follow(!!you && hasCompany);
  if (!you || !hasCompany) return null;
  if (isDrawerOpen(NAME) && !document.hidden) talk.markRead();
  return {
    name: NAME,
    label: gettext("Talk"),
    icon: svg(
      "svg",
      { class: "sign", viewBox: "0 0 24 24", "aria-hidden": true },
      svg("path", { d: BALLOON }),
    ),
    badge: talk.unread,
    content: () =>
      h(
        "div",
        { class: "talk", vars: { "hand-room": roomFor(".hand"), "turn-room": roomFor(".turn") } },
        switches(talk),
        transcript(talk),
        phrases(talk),
        session.account?.guest ? offerOfAnAccount() : composer(talk),
      ),
  };
}

/**
 * How much of the table to leave uncovered, so that this part of it and all below stay in view.
 * @param {string} selector
 */
function roomFor(selector) {
  const part = document.querySelector(`.felt > ${selector}`);
  if (!part?.parentElement) return "0px";
  return `${Math.ceil(part.parentElement.getBoundingClientRect().bottom - part.getBoundingClientRect().top)}px`;
}

/** @param {Talk} talk */
function switches(talk) {
  const { muted, muted_everywhere } = talk.state;
  const isMuted = muted || muted_everywhere;
  return row(
    switchControl(gettext("Mute the others"), isMuted, (on) => talk.mute(on, false)),
    isMuted && switchControl(gettext("At every table"), muted_everywhere, (on) => talk.mute(true, on)),
  );
}

/** @param {Talk} talk */
function transcript({ messages }) {
  return h(
    "div",
    { class: "transcript", role: "group", tabindex: 0, "aria-label": gettext("Messages") },
    messages.length
      ? h("ol", {}, messages.map(line))
      : quiet(gettext("Everybody with a seat reads what is said here. Watchers do not.")),
  );
}

/** @param {Message} message */
function line(message) {
  const { id, game_id, player_id, username: name, text, created_at } = message;
  const isPicked = picked === id;
  const more = { class: "more", "aria-label": gettext("Block or report %(name)s", { name }) };
  return h(
    "li",
    { key: id, class: [isMine(message) && "mine"] },
    h("bdi", { class: "author", title: name }, markedName(message)),
    h("time", { datetime: created_at }, when(created_at)),
    !isMine(message) &&
      toggle("…", () => (picked = isPicked ? null : id), { ...more, "aria-expanded": isPicked }),
    h("p", { dir: "auto" }, text),
    isPicked && row(conductButtons({ player_id, name }, { game_id, message_id: id })),
  );
}

/** @param {string} time */
function when(time) {
  const moment = new Date(time);
  const isToday = moment.toDateString() === new Date().toDateString();
  return isToday ? moment.toLocaleTimeString(language(), { timeStyle: "short" }) : dateAndTime(time);
}

/** @param {Talk} talk */
function phrases(talk) {
  return h(
    "div",
    { class: "phrases", role: "group", "aria-label": gettext("Phrases") },
    talk.phrases.map(({ id, text }) => button(text, () => talk.say({ phrase: id }))),
  );
}

/** @param {Talk} talk */
function composer(talk) {
  const send = async (/** @type {Record<string, string>} */ { text }) => {
    await talk.say({ text });
    const input = /** @type {HTMLInputElement | null} */ (document.querySelector(".talk [name=text]"));
    // They may have typed on meanwhile.
    if (input?.value.startsWith(text)) input.value = input.value.slice(text.length);
  };
  const label = gettext("Your message");
  const input = h("input", {
    name: "text",
    required: true,
    maxlength: LONGEST_MESSAGE,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: label,
    "aria-label": label,
  });
  return form(gettext("Send"), send, h("div", { class: "field" }, input));
}

function offerOfAnAccount() {
  const href = `#/sign-up${queryString({ next: here() })}`;
  return h("a", { href }, gettext("Sign up to write your own words"));
}
