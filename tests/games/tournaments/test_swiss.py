"""A Swiss tournament's rounds: they start by themselves, exactly once, and none can stall."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Appearance, Game, Seat, Tournament
from games.services.tournaments import entries, progress, tables
from games.verify import verify
from tests.support.client import ok, person, refused
from tests.support.tables import DISCARD, do, eager_move, look
from tests.support.tournament_plans import ahead
from tests.support.tournaments import club_of, duplicate, play_out, standings, swiss
from tests.support.work import die

HOUR = timedelta(hours=1)


def names(client, path, round):
    found = ok(client.get(f"{path}/rounds/{round}"))["results"]
    return [sorted(seat["name"] for seat in one["game"]["seats"] if seat["player_id"]) for one in found]


def play_round(path, work, *clients):
    game = ok(clients[0].post(f"{path}/play"))
    while work.drain() or (game := look(clients[0], game))["status"] == "playing":
        mover = next(one for one in clients if one.account.id == game["seats"][game["turn"]]["player_id"])
        ok(do(mover, game, "moves", version=game["version"], move=eager_move(look(mover, game))))
    return game


def test_an_evening_with_a_late_entry_and_a_withdrawal(al, bo, cy, club, work, clock, mailoutbox):
    path = swiss(al, club, al, bo, type=DISCARD, options={"deals": 1})
    assert refused(al.post(f"{path}/play")) == (409, "nothing-to-play")
    clock.shift(HOUR)
    work.drain()
    assert [mail.subject for mail in mailoutbox][1:] == ["Evening: round 1 has started"] * 2
    ok(cy.post(f"{path}/join"))
    assert refused(cy.post(f"{path}/play")) == (409, "nothing-to-play")
    assert look(cy, ok(al.post(f"{path}/play")))["you"] is None

    games = [play_round(path, work, al, bo)]
    assert [seat["kind"] for seat in games[0]["seats"]] == ["human", "human", "ai", "ai"]
    assert ok(al.get(f"/games/{games[0]['id']}/record"))["tournament"] is None
    assert names(cy, path, 2) == [["al", "bo", "cy"]]
    ok(bo.post(f"{path}/withdraw"))
    assert refused(bo.post(f"{path}/join")) == (409, "tournament-closed")
    games.append(play_round(path, work, al, cy))

    over = ok(al.get(path))
    assert (over["status"], over["round"]) == ("finished", 2)
    seats = [seat for game in games for seat in game["seats"] if seat["player_id"]]
    outcomes = {
        name: [seat["outcome"] for seat in seats if seat["name"] == name] for name in ("al", "bo", "cy")
    }
    assert standings(cy, path, "score", "played") == {
        name: (own.count("won"), len(own)) for name, own in outcomes.items()
    }
    assert games[0]["commitment"] != games[1]["commitment"]
    assert "round-2-table-1" in verify(ok(cy.get(f"/games/{games[1]['id']}/record")), over["commitment"])
    assert [mail.subject for mail in mailoutbox].count("Evening has finished") == 2


def test_a_no_show_holds_nobody_up_wins_nothing_and_is_withdrawn_after_two_rounds(al, bo, club, work, clock):
    path = swiss(al, club, bo, rounds=3, days_between_rounds=7, clock={"seconds_per_turn": 3600})
    ok(bo.put("/me/away", json={"until": ahead(days=30)}))
    start = timezone.now() + HOUR
    for week in range(2):
        clock.move_to(start + timedelta(weeks=week))
        for _ in range(4):
            work.drain()
            clock.shift(HOUR)
        between = ok(al.get(path))
        assert (between["round"], between["round_ends_at"]) == (week + 1, None)
        assert between["next_round_at"] == f"2030-03-{17 + 7 * week}T13:00:00Z"
        assert standings(al, path, "score", "withdrawn") == {"bo": (0, week == 1)}
    ok(al.post(f"{path}/join"))
    clock.move_to(start + timedelta(weeks=2))
    work.drain()
    assert names(al, path, 3) == [["al"]]


def test_a_round_that_runs_out_goes_to_the_side_ahead_and_a_close_to_nobody(al, bo, cy, club, work, clock):
    di = person("dee", count_in_stats=True)
    ok(di.post(f"/clubs/{club}/join", json={"invite_code": ok(al.get(f"/clubs/{club}"))["invite_code"]}))
    people = {one.account.username: one for one in (al, bo, cy, di)}
    path = swiss(al, club, *people.values(), rounds=3, seconds_per_round=60, clock={"seconds_per_turn": 600})
    clock.shift(HOUR)
    work.drain()
    game = ok(al.post(f"{path}/play"))
    leader = game["seats"][game["turn"]]["name"]
    ok(do(people[leader], game, "moves", version=0, move=eager_move(look(people[leader], game))))
    ok(al.put("/me/blocks/bo"), 204)
    ok(al.delete(f"/clubs/{club}/members/cy"), 204)
    clock.shift(timedelta(minutes=1))
    work.drain()

    assert look(al, game)["result"]["reason"] == "round-over"
    assert verify(ok(al.get(f"/games/{game['id']}/record")))
    second = names(al, path, 2)
    assert sorted(name for table in second for name in table) == ["al", "bo", "dee"]
    assert not any({"al", "bo"} <= set(table) for table in second)
    assert ok(al.post(f"{path}/close"))["secret"]
    assert not Seat.objects.exclude(outcome="", rated=False, live=False).exists()
    assert standings(al, path, "score", "played") == {name: (name == leader, 1) for name in people}


@pytest.mark.parametrize(("comes", "status"), [(False, "finished"), (True, "playing")])
def test_with_nobody_in_it_at_its_start_it_waits_an_hour(al, bo, club, work, clock, comes, status):
    path = swiss(al, club, bo)
    assert ok(bo.post(f"{path}/withdraw"))["entrants"] == 0
    clock.shift(HOUR)
    work.drain()
    if comes:
        ok(bo.post(f"{path}/join"))
        work.drain()
    clock.shift(HOUR - timedelta(minutes=59 * comes))
    work.drain()
    assert ok(al.get(path))["status"] == status


def test_it_is_not_rated_and_a_removed_member_is_withdrawn_and_hears_no_more(
    al, bo, club, work, clock, mailoutbox
):
    ok(al.patch("/me", json={"settings": {"count_in_stats": True}}))
    path = swiss(al, club, al, bo)
    clock.shift(HOUR)
    work.drain()
    assert list(Seat.objects.filter(count_in_stats=True).values_list("rated", flat=True)) == [False]
    ok(al.delete(f"/clubs/{club}/members/bo"), 204)
    assert standings(al, path, "score", "withdrawn") == {"al": (0, False), "bo": (0, True)}
    work.drain()
    mailoutbox.clear()
    ok(al.post(f"{path}/close"))
    work.drain()
    assert [mail.to for mail in mailoutbox] == [["al@example.com"]]


def test_a_worker_that_dies_among_the_tables_leaves_none_and_the_next_makes_them_all(
    al, bo, club, work, clock, monkeypatch, mailoutbox
):
    ok(al.put("/me/blocks/bo"), 204)
    path, open_table = swiss(al, club, al, bo), tables.open_table
    work.drain()
    mailoutbox.clear()
    clock.shift(HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(
            tables, "open_table", lambda t, number, *more: (open_table, die)[number - 1](t, number, *more)
        )
        work.drain()
    assert (ok(al.get(path))["round"], Game.objects.count(), mailoutbox) == (0, 0, [])
    for _ in range(2):
        clock.shift(timedelta(seconds=20))
        work.drain()
    assert sorted(names(al, path, 1)) == [["al"], ["bo"]]
    assert len(mailoutbox) == 2
    assert play_out(al, ok(al.post(f"{path}/play")), work)["status"] == "finished"
    assert ok(al.get(path))["round"] == 1


@pytest.mark.django_db(transaction=True)
def test_at_once_many_workers_start_one_round_and_many_requests_one_board(work):
    def together(call):
        def run(_):
            try:
                return call()
            finally:
                connection.close()

        with ThreadPoolExecutor(3) as pool:
            return list(pool.map(run, range(3)))

    al, bo = person("al"), person("bo")
    club = club_of(al, bo)
    evening, cup = (hold(al, club, al, bo).rpartition("/")[2] for hold in (swiss, duplicate))
    later = timezone.now() + 2 * HOUR
    together(lambda: progress.advance(tournament_id=evening, now=later))
    assert (Tournament.objects.get(id=evening).round, Appearance.objects.count()) == (1, 2)
    games = together(lambda: entries.play(account=bo.account, tournament_id=cup, now=later))
    assert len({game.id for game in games}) == 1
