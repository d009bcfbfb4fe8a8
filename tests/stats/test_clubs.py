"""A club's boards, titles and head-to-head records, and what of a board other sites can show."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Account
from stats.api.export import export_statistics
from stats.models import Result, Rivalry, Standing, Tie, Title
from stats.services.month_end import close_months
from tests.stats.played import board, finished, profile, scores, titles
from tests.support.client import ok, person, refused
from tests.support.tables import DISCARD, Table

SITE = "http://localhost"
UNCOUNTED = {seat: {"count_in_stats": False, "rated": False} for seat in range(4)}


@pytest.fixture
def club(al, bo, clock):
    made = ok(al.post("/clubs", json={"name": "Tuesday Night"}), 201)
    ok(bo.post(f"/clubs/{made['id']}/join", json={"invite_code": made["invite_code"]}))
    return made["id"]


def records(client, club, **query):
    page = ok(client.get(f"/clubs/{club}/head-to-head", params=query))
    return [(row["username"], row["games"], row["won"], row["lost"]) for row in page["results"]]


def test_a_clubs_game_counts_there_whatever_its_players_switches_say(al, bo, club):
    table = Table([al, bo, None], club=club)
    for seat in (0, 1):
        ok(table.do(seat, "leave"))
    assert board(al, club=club) == [(1, "al", 0, 1), (1, "bo", 0, 1)]
    assert (board(al), profile(al, "al")["totals"], ok(al.get("/leaderboards"))["results"]) == ([], [], [])
    assert ok(al.get(f"/leaderboards?club={club}"))["results"][0]["players"] == 2


def test_a_win_that_was_brought_from_a_guest_is_on_no_board_of_the_club(al, club):
    finished("al", "bo", club_id=club, seats={0: {"hinted": True, "count_in_stats": False, "rated": False}})
    assert board(al, club=club) == [(1, "bo", 0, 1)]


def test_records_are_paged_by_games_and_leave_out_bots_and_the_suspended(al, club):
    code = {"invite_code": ok(al.get(f"/clubs/{club}"))["invite_code"]}
    for name, games in {"p1": 1, "p2": 3, "p3": 1, "p4": 1, "tin": 2, "gone": 2}.items():
        ok(person(name, bot=name == "tin").post(f"/clubs/{club}/join", json=code))
        for _ in range(games):
            finished("al", name, club_id=club)
    Account.objects.filter(username="gone").update(is_active=False)
    first = ok(al.get(f"/clubs/{club}/head-to-head?limit=2"))
    second = ok(al.get(first["next"]))
    rows = [(row["username"], row["games"]) for row in first["results"] + second["results"]]
    assert (rows[0], sorted(rows[1:]), second["next"]) == (("p2", 3), [("p1", 1), ("p3", 1), ("p4", 1)], None)
    assert al.get(f"/clubs/{club}/head-to-head?player=nobody").status_code == 404


def test_boards_titles_and_records_are_of_the_clubs_games_and_members(al, bo, club, clock, work, mailoutbox):
    finished("al", "bo")
    for winner in (1, 0, 0, 2):
        clock.shift(60)
        finished("al", "bo", "visitor", winners=[winner], club_id=club, seats=UNCOUNTED)
    finished("al", "@pip", "bo", type=DISCARD, club_id=club)
    assert board(al, club=club) == [(1, "al", 3, 5), (2, "bo", 2, 5)]
    assert (scores(al, club=club), scores(al)) == ({"al": 1.5, "bo": 1}, {"al": 1, "bo": 0})
    assert records(al, club) == [("bo", 4, 2, 1)]
    assert (records(al, club, player=" BO"), records(al, club, type=DISCARD)) == ([("al", 4, 1, 2)], [])
    clock.shift(timedelta(days=30))
    close_months(now=timezone.now())
    work.drain()
    assert {name for *_, name in titles(bo, club=club)} == {"al"}
    assert len(profile(bo, "al")["titles"]) == len(titles(bo)) == 2
    assert sorted("Tuesday Night" in mail.body for mail in mailoutbox) == [False, True]

    ok(al.patch(f"/clubs/{club}/members/bo", json={"organiser": True}))
    ok(al.post(f"/clubs/{club}/leave"), 204)
    assert (board(bo, "all-time", club=club), records(bo, club)) == ([(1, "bo", 2, 5)], [])
    assert {name for *_, name in titles(bo, club=club)} == {"bo"}
    ok(al.post(f"/clubs/{club}/join", json={"invite_code": ok(bo.get(f"/clubs/{club}"))["invite_code"]}))
    work.drain()
    assert scores(bo, "2030-03", club=club) == {"al": 1.5, "bo": 1}

    ok(bo.delete(f"/clubs/{club}"), 204)
    work.drain()
    assert not any(model.objects.filter(club=club).exists() for model in (Result, Rivalry, Title))
    assert not any(model.objects.filter(board__contains=club).exists() for model in (Standing, Tie))


def test_outsiders_cannot_tell_a_club_from_none_and_no_shared_cache_keeps_it(al, bo, cy, anybody, club):
    finished("al", "bo", club_id=club)
    by_query = [
        "/leaderboards",
        "/leaderboards/2030-01",
        "/leaderboards/current/csv",
        "/players-of-the-month",
    ]
    by_path = ["leaderboards/2030-01", "players-of-the-month", "head-to-head", "embed"]
    for path in [*(f"{one}?club={{}}" for one in by_query), *(f"/clubs/{{}}/{one}" for one in by_path)]:
        seen = bo.get(path.format(club))
        assert (seen.status_code, seen.headers["Cache-Control"]) in [
            (200, "private, no-cache"),
            (200, "no-store"),
        ]
        for outsider, status in [(cy, 404), (anybody, 404 if "?" in path else 401)]:
            real, none = (ok(outsider.get(path.format(id)), status) for id in (club, "0" * len(club)))
            assert real == none
    link = ok(al.get(f"/leaderboards/current?club={club}&limit=1"))["next"]
    assert (cy.get(link).status_code, cy.get(link.replace(f"club={club}", "")).status_code) == (404, 400)
    for client, refusal in [(bo, (403, "not-organiser")), (cy, (404, "not-found"))]:
        assert refused(client.put(f"/clubs/{club}/embed", json={})) == refusal
        assert refused(client.delete(f"/clubs/{club}/embed")) == refusal


def test_an_export_has_every_result_but_those_that_would_tell_of_a_club(al, cy, club, monkeypatch):
    monkeypatch.setattr("stats.api.export.RESULTS_AT_A_TIME", 2)
    finished("al", "cy", club_id=club)
    finished("al", at=timezone.now() - timedelta(days=30))
    for client, clubs in [(al, ["", "", club]), (cy, [""])]:
        batches = export_statistics(account=client.account)["results"]
        assert [result["club"] for batch in batches for result in batch] == clubs


def test_an_organiser_publishes_one_board_and_nothing_else(al, bo, anybody, club):
    embed = f"/clubs/{club}/embed"
    finished("bo", "al", club_id=club, seats=UNCOUNTED)
    assert ok(bo.get(embed)) == {"board": None}
    assert anybody.get(f"{SITE}/embed/clubs/{club}").status_code == 404
    published = ok(al.put(embed, json={"pool": "Title"}))["board"]
    assert ok(bo.get(embed))["board"] == published
    assert f'<iframe src="{published["url"]}"' in published["html"]
    page = anybody.get(published["url"])
    assert "<bdi>bo</bdi></td><td><b>1</b>" in page.text
    assert not any(secret in page.text + published["url"] for secret in (club, "Tuesday", bo.account.id))
    assert page.headers["Cache-Control"] == "no-store"
    assert anybody.get(published["url"] + "?pool=all").status_code == 400
    assert ok(al.put(embed, json={"month": "2029-1"}))["board"]["url"] == published["url"]
    assert "<bdi>" not in anybody.get(published["url"]).text
    ok(al.delete(embed), 204)
    assert ok(al.put(embed, json={}))["board"]["url"] != published["url"]
    assert anybody.get(published["url"]).status_code == 404


@pytest.mark.parametrize("path", ["leaderboards/all-time", "ratings/franks-zoo"])
def test_the_sites_boards_can_be_framed_and_keep_names_as_text(anybody, path, monkeypatch):
    monkeypatch.setattr("stats.skill.SURE_ENOUGH", 1000)
    person("<i>al")
    finished("<i>al", "bo")
    page = anybody.get(f"{SITE}/embed/{path}?lang=hu&limit=1", headers={"Accept": "text/html"})
    assert ("&lt;i&gt;al" in page.text, "<bdi>bo" in page.text, "Játékos" in page.text) == (True, False, True)
    assert "X-Frame-Options" not in page.headers
    assert anybody.get(f"{SITE}/embed/{path}?club=any").status_code == 400
