// What the form for a new game gains when the table is a club's.

import { session } from "../api/session.js";
import { field } from "../ui/forms.js";
import { panel, quiet } from "../ui/layout.js";
import { markedName } from "../ui/named.js";
import { gettext } from "../ui/words.js";
import { loadClub, membersOf } from "./club-api.js";

/**
 * @import { Choice } from "../ui/forms.js"
 * @import { Club, Member } from "./club-api.js"
 * @typedef {Club & {others: Member[]}} Host The club, with its other members.
 */

const MOST_LISTED = 200;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Host>}
 */
export async function loadHost(id, signal) {
  const members = membersOf(id, signal, MOST_LISTED);
  const [club] = await Promise.all([loadClub(id, signal), members.load()]);
  const others = members.items.filter(({ player_id }) => player_id !== session.account?.id);
  return { ...club, others };
}

/** @param {Host} club */
export function clubPanel({ name, organiser }) {
  return panel(
    name,
    field(gettext("The table's name"), { name: "name", autocomplete: "off" }, gettext("Optional.")),
    quiet(gettext("Members can watch, and the game counts on the club's leaderboards.")),
    organiser && quiet(gettext("As an organiser, you can give your own seat to somebody else.")),
  );
}

/**
 * @param {Host} [club]
 * @returns {Choice[]}
 */
export function memberChoices(club) {
  return (club?.others ?? []).map((member) => [`invite:${member.username}`, markedName(member)]);
}

/**
 * The member whom one of those choices names.
 * @param {string} choice
 */
export function invited(choice) {
  return /^invite:(.*)/.exec(choice)?.[1] ?? null;
}
