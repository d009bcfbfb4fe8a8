// What is shown in place of a page that could not be opened.

import { queryString } from "../api/client.js";
import { Refusal } from "../api/refusal.js";
import { session } from "../api/session.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { linkButton, page } from "../ui/layout.js";
import { here, revisit } from "../ui/router.js";
import { gettext } from "../ui/words.js";
import { signInPage } from "./entrance.js";

/** @import { Page, View } from "../ui/router.js" */

/** Not an invite link, which says itself why it fails. */
const OF_A_CLUB = /^\/(clubs|tournaments)\/(?!\w+\/join\/)|[?&]club=/;

/** @type {Page} */
export function missingPage() {
  throw new Refusal(404, { code: "not-found", detail: gettext("There is nothing at this address.") });
}

/**
 * @param {Refusal} refusal
 * @returns {View}
 */
export function explain(refusal) {
  if (refusal.status === 401) return signInPage({ query: { next: here() } });
  if (refusal.status === 404 && here().startsWith("/games/")) {
    return closed(
      gettext(
        "This game has already started, or the link is wrong. Once a private game starts, only its players can open it.",
      ),
    );
  }
  if (refusal.status === 404 && OF_A_CLUB.test(here())) {
    return closed(gettext("This page is for a club's members, or the link is wrong."));
  }
  return () =>
    page(
      gettext("This page could not be opened"),
      h("p", {}, refusal.message),
      row(button(gettext("Try again"), revisit), linkButton(gettext("To the front page"), "#/")),
    );
}

/**
 * The API tells a stranger the same of a private game or a club as of none at all, and so does this.
 * @param {string} why
 * @returns {View}
 */
function closed(why) {
  const next = here();
  const { account } = session;
  if (!account || account.guest) return signInPage({ query: { next } }, why);
  return () =>
    page(
      gettext("This page could not be opened"),
      h("p", {}, why),
      h("p", {}, gettext("You are signed in as %(name)s.", { name: account.username })),
      row(
        linkButton(gettext("Sign in as somebody else"), `#/sign-in${queryString({ next })}`),
        linkButton(gettext("To the front page"), "#/"),
      ),
    );
}
