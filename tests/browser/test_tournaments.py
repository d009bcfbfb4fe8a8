"""A duplicate from its form to a pacer's replay, and a Swiss from its form to its first table."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.support.remote import PASSWORD, Player
from tests.support.tournament_plans import swiss_body

pytestmark = pytest.mark.browser


@pytest.fixture
def club(sign_up):
    organiser, member = sign_up(), sign_up("Bo")
    made = organiser.post("/clubs", name="Thursdays")
    member.post(f"/clubs/{made['id']}/join", invite_code=made["invite_code"])
    return made["id"], organiser, member


def narrow(visit, player, **choices):
    visitor = visit(player, PHONE, **choices)
    visitor.page.set_viewport_size({"width": 320, "height": 600})
    return visitor


def fits(visitor):
    return visitor.page.evaluate("document.documentElement.scrollWidth <= 320")


def test_a_duplicate_is_made_played_board_by_board_closed_and_compared(visit, club):
    club_id, al, bo = club
    organiser, name = visit(al).open(f"/tournaments?club={club_id}"), "<i>Spring</i> cup"
    organiser.link("New tournament").click()
    organiser.field("Its name").fill(name)
    organiser.field("Boards").fill("2")
    organiser.field("Closes").fill("2020-01-01T10:00")
    organiser.excuse("400.*/tournaments")
    organiser.button("Create the tournament").click()
    expect(organiser.field("Closes")).to_have_attribute("aria-invalid", "true")
    organiser.field("Closes").fill(f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%dT%H:%M}")
    organiser.button("Create the tournament").click()
    organiser.sees("Nobody has entered yet.")

    player = narrow(visit, bo).open("/tournaments")
    player.sees("Daily Kentucky Discard")
    player.link(name).click()
    player.button("Enter").click()
    player.button("Play board 1 of 2").click()
    first = player.game_id
    bo.finish({"id": first})
    expect(player.button("Next board")).to_be_visible()
    expect(player.link("Replay and review")).to_have_count(0)
    player.button("Next board").click()
    expect(player.page.locator(".game")).not_to_have_attribute("data-key", first)

    organiser.button("Close the tournament").click()
    organiser.page.get_by_role("dialog").get_by_role("button", name="Close the tournament").click()
    player.sees("The tournament closed before the game was over.")
    player.link("To the tournament").click()
    expect(player.panel("Standings").locator(".marked")).to_contain_text(bo.name)
    assert fits(player)
    player.link("Board 1").click()
    expect(player.panel("All results").locator("tbody tr")).to_have_count(4)
    assert fits(player)
    player.link("Replay: Acorn").click()
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Frank's Zoo: replay")


def test_a_swiss_is_made_and_a_table_appears_on_the_open_page(visit, club):
    club_id, al, bo = club
    organiser = narrow(visit, al).open(f"/tournaments/new?club={club_id}")
    organiser.field("Its name").fill("League")
    organiser.field("Format").select_option("swiss")
    organiser.field("Game").select_option(label="Kentucky Discard")
    organiser.field("Later rounds start").select_option(label="Every week")
    assert fits(organiser)
    organiser.button("Create the tournament").click()
    organiser.button("Enter").click()
    organiser.button("Withdraw").click()
    organiser.page.get_by_role("dialog").get_by_role("button", name="Withdraw").click()
    organiser.sees("0 entrants")
    [league] = al.get(f"/tournaments?club={club_id}")["results"]
    assert (league["type"], league["days_between_rounds"]) == ("kentucky-discard", 7)

    player = visit(bo, language="hu")
    soon = (datetime.now(UTC) + timedelta(seconds=10)).isoformat()
    path = "/tournaments/" + al.post("/tournaments", **swiss_body(club_id, starts_at=soon))["id"]
    bo.post(f"{path}/join")
    player.open(path)
    expect(player.panel("Asztalok").locator("li")).to_have_text(re.compile(bo.name))
    player.button("Az asztalodhoz").click()
    assert player.game_id == bo.get(path)["you"]["game_id"]


@pytest.mark.parametrize("page", ["/tournaments/{tournament}", "/leaderboards?club={club}", "/clubs/{club}"])
def test_a_link_from_an_email_offers_to_sign_in_and_returns_there(visit, server, club, page):
    club_id, al, bo = club
    soon = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    made = al.post("/tournaments", **swiss_body(club_id, starts_at=soon))
    address, guest = page.format(tournament=made["id"], club=club_id), Player(server)
    guest.token = guest.post("/guests")["token"]
    visitor = visit(guest)
    visitor.excuse("404")
    visitor.open(address).sees("This page is for a club's members")
    visitor.field("Name").fill(bo.name)
    visitor.field("Password").fill(PASSWORD)
    visitor.page.locator("main").get_by_role("button", name="Sign in").click()
    visitor.sees(made["name"] if "tournament" in page else "Thursdays")
    assert address in visitor.page.url


def test_a_visitor_reads_the_daily_and_is_told_what_entering_needs(visit):
    visitor = narrow(visit, None, language="kk").open("/tournaments")
    visitor.page.locator(".games a").first.click()
    visitor.sees("поштасы расталған")
    assert fits(visitor)
