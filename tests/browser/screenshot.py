"""Take the README's picture, of two real games: python -m tests.browser.screenshot

It needs Chromium and pngquant.
"""

import base64
import subprocess

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, Visitor, chromium
from tests.support.remote import Player
from tests.support.servers import CHECKOUT, Site

LAPTOP = {"viewport": {"width": 1180, "height": 720}}
PAGE = """<body style="margin: 0; display: flex; gap: 16px; width: max-content">
<style>img { height: 600px; border-radius: 14px }</style>"""


def is_fine_zoo(game):
    top, you = game["table"]["top"], game["you"]
    return top and top["count"] == 2 and len(you["legal_moves"]) > 2 and len(set(you["hand"])) >= 7


def is_fine_discard(game):
    you = game["you"]
    return len(game["table"]["trick"]) == 3 and len(you["hand"]) >= 7 and 1 < len(you["legal_moves"]) < 5


def position(player, kind, characters, is_fine):
    """Play until the table is worth a picture."""
    seats = [{"kind": "me"}, *({"kind": "ai", "character": slug} for slug in characters)]
    while True:
        game = player.post("/games", type=kind, seats=seats)
        while (game := player.await_turn(game))["status"] == "playing" and len(game["you"]["hand"]) >= 7:
            if is_fine(game):
                return game
            player.move(game)
        player.post(f"/games/{game['id']}/leave")


def picture(browser, server, player, game, device):
    page = Visitor(browser, server.url, device).arrive(player).open_game(game).page
    expect(page.locator(".felt :focus")).to_be_visible()
    page.locator(":focus").blur()
    page.wait_for_function("() => document.querySelector('.portrait use').getBBox().width > 0")
    return f'<img src="data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}">'


def main():
    with Site() as site, chromium() as browser:
        server = site.serve()
        player = Player(server).sign_up("Guest")
        zoo = position(player, "franks-zoo", ["bramble", "dormouse", "thimble", "pip"], is_fine_zoo)
        discard = position(player, "kentucky-discard", ["tansy", "acorn", "bramble"], is_fine_discard)
        pictures = [picture(browser, server, player, *view) for view in [(zoo, LAPTOP), (discard, PHONE)]]
        page = browser.new_page(viewport={"width": 1400, "height": 600})
        page.set_content(PAGE + "".join(pictures))
        whole = page.locator("body").screenshot(omit_background=True)
    small = subprocess.run(["pngquant", "--speed", "1", "-"], input=whole, capture_output=True, check=True)
    (CHECKOUT / "docs" / "table.png").write_bytes(small.stdout)


if __name__ == "__main__":
    main()
