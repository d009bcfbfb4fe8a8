"""A club, from its first link to a member's removal."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.support.remote import PASSWORD

pytestmark = pytest.mark.browser


def test_a_newcomer_joins_by_the_link_is_given_a_table_and_is_removed(visit, sign_up):
    organiser, newcomer, name = visit(sign_up()).open("/clubs"), visit(device=PHONE), "<i>Friday</i> cards"
    newcomer.page.set_viewport_size({"width": 320, "height": 600})
    organiser.field("The club's name").fill(name)
    organiser.button("Start the club").click()
    link = organiser.field("Anybody who has it").input_value()
    club, _, code = link.partition("#")[2].partition("/join/")
    bot = sign_up("Clanker", bot=True)
    bot.post(f"{club}/join", invite_code=code)

    newcomer.page.goto(link)
    newcomer.sees(name)
    newcomer.page.locator("main").get_by_role("link", name="Sign up").click()
    newcomer.field("Name").fill("Newcomer")
    newcomer.field("Password").fill(PASSWORD)
    newcomer.button("Create my account").click()
    newcomer.button("Join as Newcomer").click()
    expect(newcomer.panel("Members").locator("li", has_text=bot.name)).to_contain_text("Bot")
    expect(newcomer.panel("Invite link")).to_have_count(0)

    organiser.link("Set up a table").click()
    organiser.field("The table's name").fill("Table 1")
    organiser.field("Seat 1").select_option(label="Newcomer")
    organiser.field("Seat 2").select_option(label=f"{bot.name} (Bot)")
    organiser.button("Start the game").click()
    organiser.button("Fill the open seats with AI").click()
    organiser.sees("Table 1")
    game = organiser.game_id
    bot.post(f"/games/{game}/join")
    newcomer.page.reload()
    newcomer.sees("Table 1")
    newcomer.button("Join").click()
    expect(newcomer.page.get_by_role("group", name="Your hand")).to_be_visible()
    expect(organiser.page.locator(".seat", has_text=bot.name)).to_contain_text("Bot")

    organiser.link("Club").click()
    organiser.page.get_by_role("group", name="Newcomer").get_by_role("button", name="Remove").click()
    organiser.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(organiser.panel("Members").locator("li")).to_have_count(2)
    newcomer.excuse("/invitation")
    newcomer.page.goto(link)
    newcomer.sees("This invite link no longer works.")
    organiser.button("Renew the link").click()
    organiser.page.get_by_role("dialog").get_by_role("button", name="Renew the link").click()
    expect(organiser.field("Anybody who has it")).not_to_have_value(link)
