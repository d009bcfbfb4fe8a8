"""A person at the table, in Debian's Chromium. Whatever a page should never do is noted in `faults`."""

import json
import os
import re
import shutil
from contextlib import closing, contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.servers import PATIENCE

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_ALWAYS_EXCUSED = [
    # The picture on which an idle window rests names no icon, so Chromium guesses.
    r"/favicon\.ico$",
    # A page asks for these by itself, so a sign-out can overtake them.
    r"status of 401 .*/api/v1/me/(inbox|stream)",
]
_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => console.error(`CSP: ${event.violatedDirective}`));
"""
# `TEST_LAG_MS=500` shows which tests count on one answer coming before another.
_LAG = """{
  const send = fetch, wait = setTimeout; // A test may stop the page's timers.
  const lag = () => new Promise((resume) => wait(resume, Math.random() ** 3 * %d));
  globalThis.fetch = (...given) => lag().then(() => send(...given)).finally(lag);
}"""


def launch(browser_type, *first_choice):
    program = next(filter(None, map(shutil.which, [*first_choice, "chromium", "chromium-browser"])), None)
    assert program, "Chromium is not on the PATH"
    return closing(browser_type.launch(executable_path=program, args=[*QUIET, "--disable-gpu"]))


@contextmanager
def chromium():
    """The headless shell is the same engine without the browser's own windows, and takes half the time."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright, launch(playwright.chromium, "chromium-headless-shell") as browser:
        yield browser


class Visitor:
    def __init__(self, browser, url, device=DESKTOP, **options):
        self.url, self.device, self.faults, self._excused = url, device, [], []
        self.context = browser.new_context(
            **{"reduced_motion": "reduce", "locale": "en-GB"} | device | options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        if lag := os.environ.get("TEST_LAG_MS"):
            self.context.add_init_script(_LAG % int(lag))
        self.context.on("console", self._note_message)
        self.context.on(
            "weberror", lambda event: self.faults.append(event.error.stack or event.error.message)
        )
        self.context.on("request", self._note_request)
        self.page = self.context.new_page()
        self.leave()

    def leave(self):
        """Forget everything, so that somebody else can use this window. A new one costs seconds of CPU."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.context.set_offline(False)
        self.page.goto(f"{self.url}/static/table/art/favicon.svg")
        self.page.set_viewport_size(self.device["viewport"])
        self.page.evaluate("localStorage.clear()")
        self.context.clear_cookies()
        self.faults.clear()
        self._excused[:] = _ALWAYS_EXCUSED

    def arrive(self, player=None, pace="instant", language=None):
        """`player` is somebody who has signed in already."""
        kept = {"token": player and player.token, "pace": pace, "language": language}
        stored = {f"cardpost.{name}": json.dumps(value) for name, value in kept.items()}
        self.page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
        return self

    def excuse(self, pattern):
        """Chromium logs every failed request as an error, even a refusal that the page expects."""
        self._excused.append(pattern)

    def _note_message(self, message):
        text = f"{message.text} {message.location['url']}"
        if message.type in {"error", "warning"} and not any(re.search(p, text) for p in self._excused):
            self.faults.append(text)

    def _note_request(self, request):
        if not request.url.removeprefix("blob:").startswith(f"{self.url}/"):
            self.faults.append(f"Asked another host for {request.url}")

    def open(self, address):
        """The last page stays in view until the next has loaded, so its heading is marked.

        It may be drawn again meanwhile, and `open` is the one attribute that this leaves alone.
        """
        self.page.evaluate("document.querySelector('h1')?.setAttribute('open', '')")
        self.page.goto(f"{self.url}/#{address}")
        expect(self.page.locator("h1:not([open])")).to_be_visible()
        return self

    def open_game(self, game):
        return self.open(f"/games/{game['id']}")

    @property
    def game_id(self):
        return self.page.locator(".game").get_attribute("data-key")

    @property
    def token(self):
        return json.loads(self.page.evaluate("localStorage['cardpost.token']"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, name):
        """By the start of its label, which goes on with its help or its options."""
        return self.page.get_by_label(re.compile(f"^{re.escape(name)}")).and_(
            self.page.locator("input, select")
        )

    def open_panels(self):
        """A phone keeps them in a drawer."""
        self.button("Score and settings").click()
        return self

    def panel(self, heading):
        titled = self.page.locator("h2, summary").get_by_text(heading, exact=True)
        return self.page.locator(".panel").filter(has=titled)

    def sees(self, text):
        expect(self.page.locator("main, #toasts").get_by_text(text).first).to_be_visible()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
