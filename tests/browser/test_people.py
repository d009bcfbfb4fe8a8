"""Talk at a table, and friends."""

import pytest
from playwright.sync_api import expect

from tests.browser.moves import leading
from tests.browser.visitor import PHONE
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)> hi"


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[at] < b[at] + b[size] - 1 and b[at] < a[at] + a[size] - 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_a_message_is_counted_read_answered_muted_and_reported_beside_the_hand(visit, sign_up):
    al, bo = sign_up(), sign_up("Bo")
    game = al.lead_a_game(ai=1, people=[bo])
    path = f"/games/{game['id']}"
    bo.post(f"{path}/messages", phrase="good-luck")
    phone = visit(al, device=PHONE).open("/games")
    phone.sees("1 new message")
    phone.open_game(game)
    page, lines = phone.page, phone.page.locator(".transcript li > p")
    expect(phone.button("Talk (1)")).to_be_visible()
    bo.post(f"{path}/messages", text=MARKUP)
    expect(page.locator(".says")).to_have_text(MARKUP)
    phone.button("Talk (2)").click()
    expect(lines).to_have_text(["Good luck!", MARKUP])
    wait_until(lambda: al.get(f"{path}/talk")["unread"] == 0, "the read mark")

    phone.field("Your message").fill("Szia")
    phone.press("Enter")
    expect(phone.field("Your message")).to_have_value("")
    phone.button("Thank you!").click()
    expect(lines).to_have_text(["Good luck!", MARKUP, "Szia", "Thank you!"])
    for width, height in [(568, 320), (320, 568)]:
        page.set_viewport_size({"width": width, "height": height})
        wait_until(
            lambda: (
                not any(overlap(page.locator(".talk"), page.locator(part)) for part in (".hand", ".choices"))
            ),
            "the hand to be free",
        )
        expect(phone.button("Send")).to_be_in_viewport(ratio=1)

    phone.field("Mute the others").click()
    expect(lines).to_have_count(2)
    phone.field("At every table").click()
    wait_until(lambda: al.get("/me/talk")["muted"], "the switch for every table")
    expect(phone.field("At every table")).to_be_checked()
    phone.field("Mute the others").click()
    expect(lines).to_have_count(4)

    phone.button(f"Block or report {bo.name}").last.click()
    phone.button("Report").click()
    phone.button("Send the report").click()
    phone.sees("Your report is with")
    assert al.get("/me/export")["reports"][0]["message_id"] == al.get(f"{path}/messages")["results"][1]["id"]
    phone.button("Block").click()
    page.get_by_role("dialog").get_by_role("button", name="Block").click()
    expect(lines).to_have_text(["Szia", "Thank you!"])


def test_a_guest_finds_follows_invites_and_greets_a_player(visit, sign_up):
    eva, other = sign_up("Évike"), sign_up("Other")
    guest = visit().open("/friends")
    guest.field("The start of their name").fill("evik")
    guest.button("Follow").click()
    expect(guest.panel("People you follow")).to_contain_text(eva.name)
    guest.open(f"/players/{other.name}").button("Follow").click()
    expect(guest.button("Unfollow")).to_be_visible()

    guest.open("/new?public=1")
    guest.field("Seat 2").select_option(label="Invite a player")
    guest.field("Or choose a friend").select_option(eva.name)
    guest.button("Start the game").click()
    guest.sees("Invited")
    expect(guest.field("Or choose a friend").locator("option").nth(1)).to_have_text(other.name)
    guest.field("Or choose a friend").select_option(other.name)
    guest.button("Invite").click()
    wait_until(lambda: all(one.get("/me/inbox")["results"] for one in (eva, other)), "both invitations")

    guest.button("Talk").click()
    guest.sees("Sign up to write your own words")
    guest.button("Hello!").click()
    expect(guest.page.locator(".transcript li > p")).to_have_text(["Hello!"])


def test_a_bot_is_marked_in_talk_among_friends_and_among_blocks(visit, sign_up):
    al, bot = sign_up(), sign_up("Clanker", bot=True)
    marked, game = f"{bot.name} (Bot)", leading(al, ai=2, people=[bot])
    bot.post(f"/games/{game['id']}/messages", text="Beep")
    al.request("PUT", f"/me/friends/{bot.name}")
    visitor = visit(al).open_game(game)
    visitor.page.get_by_role("button", name="Talk").click()
    expect(visitor.page.locator(".transcript .author")).to_have_text(marked)
    visitor.open("/new").field("Seat 2").select_option(label="Invite a player")
    expect(visitor.field("Or choose a friend")).to_contain_text(marked)
    al.request("PUT", f"/me/blocks/{bot.name}")
    expect(visitor.open("/account").panel("Blocked players")).to_contain_text(marked)
