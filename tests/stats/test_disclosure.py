"""Players are told how their games count, and of rulings about them."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import Game
from stats.models import Bar, Void
from tests.stats.played import finished, give, player, profile
from tests.stats.test_fair_play import impose, lift
from tests.support.client import ok, person
from tests.support.tables import AI, DISCARD, ME, OPEN, ZOO, Table, create, do, forfeit, look


def rated(game):
    return [seat["rated"] for seat in game["seats"]]


def test_only_my_own_seat_says_whether_the_game_is_rated_and_the_deal_fixes_that(al, bo, anybody):
    game = create(al, seats=[ME, OPEN, AI], visibility="public")
    assert rated(game) == [False, None, None]
    ok(al.patch(f"/games/{game['id']}/settings", json={"count_in_stats": True}))
    assert rated(look(al, game)) == [True, None, None]
    ok(do(bo, game, "join"))
    for client, wanted in [(al, False), (bo, True)]:
        ok(client.patch(f"/games/{game['id']}/settings", json={"count_in_stats": wanted}))
    seen = [rated(look(client, game)) for client in (al, bo, anybody)]
    assert seen == [[True, None, None], [None, False, None], [None, None, None]]


def test_a_table_with_house_rules_does_not_promise_a_rating(al):
    terms = {"options": {"target": 200}, "settings": {"count_in_stats": True}}
    assert rated(create(al, DISCARD, seats=[ME, OPEN, AI, AI], **terms))[0] is False


@pytest.mark.parametrize(("type", "winners"), [(ZOO, [1, 2, 3, 0]), (DISCARD, [1, 0])])
def test_the_games_to_go_are_about_those_that_it_takes(anybody, clock, type, winners):
    to_go = []
    while to_go[-1:] != [0]:
        finished("al", type=type, winners=[winners[len(to_go) % len(winners)]])
        clock.shift(60)
        [rating] = profile(anybody, "al")["ratings"]
        assert rating["provisional"] == (rating["games_to_go"] > 0)
        to_go.append(rating["games_to_go"])
    assert to_go[0] == pytest.approx(len(to_go), rel=0.4)


def test_one_sided_games_leave_a_way_to_go(anybody):
    give("al", wins=36)
    [rating] = profile(anybody, "al")["ratings"]
    assert (rating["games"], rating["provisional"], rating["games_to_go"] > 0) == (36, True, True)


def test_a_voided_game_says_so_until_that_is_lifted(operator, al, bo):
    table = Table([al, bo, None], settings={"count_in_stats": True})
    forfeit(table.game, 1)
    impose(operator, "void", game=table.id)
    assert (table.look()["voided"], rated(table.look())[0]) == (True, False)
    lift(operator, Void.objects.get())
    assert (table.look()["voided"], rated(table.look())[0]) == (False, True)


def test_a_barred_player_is_told_why_and_when_it_is_lifted(operator, al, bo, work, mailoutbox):
    impose(operator, "bar", account=al.account.id)
    work.drain()
    assert [ok(client.get("/me/bar"))["reason"] for client in (al, bo)] == ["Fed by friends.", None]
    assert "Fed by friends." in mailoutbox[0].body
    lift(operator, Bar.objects.get())
    work.drain()
    assert ok(al.get("/me/bar"))["barred"] is False
    subjects = ["You are barred from the leaderboards", "You are back on the leaderboards"]
    assert [mail.subject for mail in mailoutbox] == subjects


@pytest.mark.parametrize("typed", ["anna kovács", " ANNA KOVÁCS ", "kovács"])
def test_the_admin_finds_a_players_games_with_their_players_and_a_way_to_void_each(operator, bo, typed):
    hers, other = Table([person("Anna Kovács"), bo, None]), create(bo)
    page = operator.get("/admin/games/game/", {"q": typed}).content.decode()
    assert "Seat 1: bo (human)" in page
    assert other["id"] not in page
    assert (link := f"/admin/stats/void/add/?game={hers.id}") in page
    assert f'value="{hers.id}"' in operator.get(link).content.decode()


@pytest.mark.journey
@pytest.mark.django_db(transaction=True)
def test_an_upgrade_marks_the_voids_and_rematches_that_there_already_are():
    voided, lifted, again = finished("al"), finished("al"), create(person("bo"), seats=[ME, OPEN, OPEN])
    ruling = {"imposed_by": player("operator"), "imposed_at": timezone.now()}
    Void.objects.bulk_create(
        [Void(game=voided, **ruling), Void(game=lifted, lifted_at=timezone.now(), **ruling)]
    )
    Game.objects.filter(id=voided.id).update(rematch=again["id"])
    executor = MigrationExecutor(connection)
    executor.migrate([("games", "0006_reports")])
    MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    assert Game.objects.get(voided=True) == Game.objects.get(id=again["id"]).rematch_of == voided
