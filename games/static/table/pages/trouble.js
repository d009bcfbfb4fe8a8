// What is shown in place of a page that could not be opened.

import { Refusal } from "../api/refusal.js";
import { forgetSession, session } from "../api/session.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { linkButton, page } from "../ui/layout.js";
import { here, revisit } from "../ui/router.js";
import { gettext } from "../ui/words.js";
import { signInPage } from "./entrance.js";

/** @import { Page, View } from "../ui/router.js" */

/** @type {Page} */
export function missingPage() {
  throw new Refusal(404, { code: "not-found", detail: gettext("There is nothing at this address.") });
}

/**
 * A private game is a 404 to a stranger, so whoever follows an email's link is asked to sign in first.
 * @param {Refusal} refusal
 * @returns {View}
 */
export function explain(refusal) {
  if (refusal.status === 401) forgetSession();
  const isMaybePrivate = refusal.status === 404 && here().startsWith("/games/") && !session.account;
  if (refusal.status === 401 || isMaybePrivate) return signInPage({ query: { next: here() } });
  return () =>
    page(
      gettext("This page could not be opened"),
      h("p", {}, refusal.message),
      row(button(gettext("Try again"), revisit), linkButton(gettext("To the front page"), "#/")),
    );
}
