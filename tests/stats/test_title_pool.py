"""The title pool: what a win is worth, and who is a person."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import Account
from accounts.services.mailbox import confirm_address
from stats.mailboxes import canonical
from stats.models import Cutover
from stats.services.month_end import close_months
from tests.stats.played import board, everything, finished, player, profile, scores, titles
from tests.support.client import Client, ok, person
from tests.support.database import everything_stored
from tests.support.tables import DISCARD, ZOO


@pytest.fixture
def play(site, clock):
    def play(*names, **options):
        clock.shift(60)
        return finished(*names, **options)

    return play


def test_a_win_is_worth_one_over_its_number_against_the_least_beaten_opponent(anybody, play, clock):
    worth = []
    for table in [("bo",), ("bo",), ("bo", "cy"), ("bo", "cy"), ("bo",), ("@pip",)]:
        play("al", *table)
        worth.append(scores(anybody)["al"] - sum(worth))
    assert worth == pytest.approx([1, 1 / 2, 1, 1 / 2, 1 / 5, 0], abs=1e-6)
    play("al", "bo", "di", type=DISCARD)
    assert scores(anybody, type=DISCARD) == {"di": 1, "al": 0.166667, "bo": 0}
    assert board(anybody, pool="title") == [
        (1, "al", 6, 6),
        (2, "di", 1, 1),
        (3, "cy", 0, 2),
        (4, "bo", 0, 6),
    ]
    assert (
        anybody.get("/leaderboards/current/csv?pool=title").text.splitlines()[1].endswith("al,6,6,3.366667")
    )
    assert "score" not in ok(anybody.get("/leaderboards/current"))["results"][0]
    clock.shift(timedelta(days=30))
    play("al", "bo")
    assert (scores(anybody)["al"], scores(anybody, "all-time")["al"]) == (1, 4.366667)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Ann@Example.org", "ann+cards@example.org", True),
        ("a.n.n@gmail.com", "ann+1@googlemail.com", True),
        ("ann@bücher.example", "ann@xn--bcher-kva.example.", True),
        ("ann@me.com", "ann@icloud.com", True),
        ("a_nn@pm.me", "ann@proton.me", True),
        ("cards@ann.fastmail.com", "ann@fastmail.com", True),
        ("ann-one@yahoo.com", "ann-two@yahoo.com", True),
        ("a.nn@example.org", "ann@example.org", False),
        ("ann-lee@example.org", "ann-bo@example.org", False),
        ("ann@straße.example", "ann@strasse.example", False),
    ],
)
def test_ordinary_aliases_are_one_mailbox(one, other, same):
    assert (canonical(one) == canonical(other)) == same


def test_accounts_that_share_a_mailbox_are_one_winner_and_one_opponent(anybody, play):
    for name, email in [("al", "al"), ("al2", "a.l+2"), ("bo", "bo"), ("bo2", "BO+2")]:
        person(name, email=f"{email}@gmail.com")
    play("al", "al2")
    assert scores(anybody) == {}
    play("al", "bo")
    play("al2", "bo2")
    play("al", "bo", "al2", "bo2", type=DISCARD)
    assert board(anybody, pool="title") == [(1, "al", 3, 3), (2, "bo", 0, 3)]
    assert scores(anybody)["al"] == 1.833333


def test_confirming_brings_in_the_month_and_losing_the_address_takes_nothing_back(anybody, play, work, clock):
    al, bo = (person(name, email=f"{name}@example.org", email_confirmed=False) for name in ("al", "bo"))
    play("al", "bo")
    play("cy", "bo")
    assert scores(anybody) == {}
    for client, expected in [(bo, {"cy": 1, "bo": 0}), (al, {"al": 1, "cy": 1, "bo": 0})]:
        confirm_address(account=client.account)
        work.drain()
        assert scores(anybody) == expected
    ok(bo.patch("/me", json={"email": "new@example.org"}))
    play("al", "bo")
    work.drain()
    assert scores(anybody)["al"] == 1
    confirm_address(account=Account.objects.named("bo"))
    ok(bo.delete("/me"), 204)
    person("bo again", email="new+again@example.org")
    play("al", "bo again")
    work.drain()
    assert scores(anybody)["al"] == 1.833333
    assert "new@" not in everything_stored()


def test_bots_are_on_no_board_and_are_not_people(anybody, play, monkeypatch):
    monkeypatch.setattr("stats.skill.SURE_ENOUGH", 1000)
    person("robot", bot=True, email="robot@example.org")
    play("al", "robot")
    play("robot", "al")
    assert board(anybody) == board(anybody, pool="solo") == [(1, "al", 1, 2)]
    assert board(anybody, pool="people") == board(anybody, pool="title") == []
    assert [row["username"] for row in ok(anybody.get(f"/ratings/{ZOO}"))["results"]] == ["al"]
    assert [profile(anybody, name)["bot"] for name in ("al", "robot")] == [False, True]


def test_titles_come_from_the_pool_once_a_month_has_begun_after_the_upgrade(anybody, play, clock):
    Cutover.objects.create(at=timezone.now())
    for month in (4, 5):
        for table in [("farmer", "bo")] * 3 + [("al", "bo"), ("al", "cy")]:
            play(*table)
        clock.move_to(datetime(2030, month, 1, tzinfo=UTC))
        close_months(now=timezone.now())
    overall = [title for title in ok(anybody.get("/players-of-the-month"))["results"] if not title["type"]]
    assert [(t["month"], t["username"], t["score"]) for t in overall] == [
        ("2030-04", "al", 2),
        ("2030-03", "farmer", None),
    ]


@pytest.mark.journey
@pytest.mark.django_db(transaction=True)
def test_an_upgrade_shows_its_month_at_once_and_a_rebuild_then_changes_nothing(work, clock):
    person("unconfirmed")
    person("bo2", email=player("bo").email.upper())
    Cutover.objects.create(at=timezone.now() + timedelta(days=99))
    for days in [0] * 8 + [25]:
        clock.shift(timedelta(days=days, minutes=1))
        finished("al", "bo", "cy", "di")
    for table in [("al", "bo2"), ("al", "unconfirmed"), ("unconfirmed", "al")]:
        clock.shift(60)
        finished(*table)
    close_months(now=timezone.now())
    before = profile(Client(), "al")["ratings"], titles(Client()), board(Client(), pool="people")
    executor = MigrationExecutor(connection)
    executor.migrate([("stats", "0003_voided_games")])
    clock.shift(60)
    MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    assert scores(Client()) == {"al": 1.5, "bo": 0, "cy": 0, "di": 0}
    upgraded = everything()
    call_command("rebuild_stats")
    assert everything() == upgraded
    assert (profile(Client(), "al")["ratings"], titles(Client()), board(Client(), pool="people")) == before
    finished("al", "bo")
    assert scores(Client())["al"] == 1.833333
