"""Leaderboards, ratings, titles and profiles, over the results in history.py."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("standings")]


def names(visitor):
    return visitor.page.locator(".ranking tbody bdi")


def test_a_board_is_paged_both_ways_and_a_refresh_stays_on_its_page(visit):
    visitor = visit().open("/leaderboards")
    expect(names(visitor)).to_have_count(20)
    expect(visitor.page.locator("tbody tr").first.locator("td")).to_contain_text(["1", "Ada", "10", "40"])
    visitor.button("Lower").click()
    expect(names(visitor)).to_have_count(2)
    visitor.page.reload()
    expect(names(visitor)).to_have_count(2)
    visitor.button("Higher").click()
    expect(names(visitor).first).to_have_text("Ada")


def test_a_board_is_narrowed_by_month_game_and_opponents(visit):
    visitor = visit().open("/leaderboards")
    visitor.field("Opponents").select_option(label="Registered players")
    visitor.sees("Nobody is on this board yet.")
    visitor.field("Month").select_option(label="All time")
    expect(names(visitor)).to_have_text(["Ada", "Csilla", "Bence"])
    visitor.field("Game").select_option(label="Kentucky Discard")
    expect(names(visitor)).to_have_text(["Csilla", "Bence"])
    with visitor.page.expect_download() as download:
        visitor.link("Download as CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 3


def test_a_board_opens_around_a_player_or_says_that_they_are_not_on_it(visit, sign_up):
    visitor = visit(sign_up()).open("/leaderboards")
    visitor.excuse("404.*around=")
    visitor.field("A player's name").fill("vera")
    visitor.button("Find").click()
    expect(visitor.page.locator(".marked")).to_contain_text("Vera")
    visitor.button("Find me").click()
    expect(visitor.page.locator(".ranking .notice")).to_be_visible()
    expect(names(visitor).first).to_have_text("Ada")


def test_ratings_are_shown_beside_the_characters(visit):
    visitor = visit().open("/leaderboards")
    visitor.link("Ratings").click()
    expect(names(visitor)).to_have_text(["Ada"])
    expect(visitor.page.locator(".anchors li")).to_have_count(12)


def test_a_title_leads_to_its_winners_profile(visit):
    visitor = visit().open("/players-of-the-month")
    expect(visitor.page.locator(".honours bdi")).to_have_text(["Ada", "Ada", "Csilla"])
    visitor.link("Ada").first.click()
    expect(visitor.panel("Player of the Month").locator("li")).to_have_count(2)
    record = visitor.panel("Frank's Zoo")
    expect(record.locator(".figures")).to_contain_text("Games43Wins13")
    expect(record.get_by_role("img", name="The rating on each day")).to_be_visible()
    expect(record.get_by_role("row", name="Acorn")).to_contain_text("30%")


def test_a_profile_is_found_by_a_name_with_accents(visit):
    visitor = visit().open("/leaderboards?around=Flóra")
    visitor.link("Flóra").click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("Flóra")
