// Who is playing. The token is kept in the browser, so a refresh or an email's link finds them signed in.

import { recall, remember } from "../ui/memory.js";
import { get, patch, post } from "./client.js";
import { Refusal } from "./refusal.js";

/** @import { Account } from "./types.js" */

/** @type {{account: Account | null}} */
export const session = { account: null };

/** Find out whose token this browser holds, and forget one that no longer works. */
export async function resumeSession() {
  try {
    session.account = recall("token") ? await get("/me", { tries: Infinity }) : null;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    forgetSession();
  }
}

/** Whoever is not signed in becomes a guest. */
export async function ensureAccount() {
  return session.account ?? enter(await post("/guests"));
}

/** @param {{username: string, password: string}} credentials */
export async function signIn(credentials) {
  enter(await post("/tokens", credentials));
}

/**
 * A guest is upgraded in place, and so keeps their games.
 * @param {{username: string, password: string, email: string | null}} details
 */
export async function signUp(details) {
  if (session.account?.guest) await changeAccount(details);
  else enter(await post("/accounts", details));
}

/** @param {object} changes */
export async function changeAccount(changes) {
  session.account = await patch("/me", changes);
}

export function forgetSession() {
  remember("token", null);
  session.account = null;
}

/** @param {{token: string, account: Account}} answer */
function enter({ token, account }) {
  remember("token", token);
  session.account = account;
  return account;
}
