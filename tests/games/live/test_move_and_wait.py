"""A move whose answer waits for the mover's next turn."""

import math
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from accounts.models import Token
from config.core.db import sql
from games.api.play.views import Moves
from games.live.hub import hub
from games.models import Seat
from tests.support import schema
from tests.support.client import ok, pointers
from tests.support.servers import PATIENCE, wait_until
from tests.support.tables import DISCARD, ZOO, Table, eager_move, fixed


def body_of(game):
    return {"version": game["version"], "move": eager_move(game)}


def start_listening(client, listen):
    """A hub that has only just begun doubts every token."""
    listen(client, "/me/stream")
    wait_until(lambda: hub._steady_from < math.inf)


@pytest.fixture
def move(gateway):
    """Send a move, and return its future once it is waiting or answered."""
    hooks = {"response": [schema.check]}
    with (
        httpx.Client(trust_env=False, timeout=PATIENCE, event_hooks=hooks) as http,
        ThreadPoolExecutor() as pool,
    ):

        def move(client, game, wait=30, **headers):
            url, waiting = f"{gateway.url}/api/v1/games/{game['id']}/moves?wait={wait}", hub.size
            future = pool.submit(http.post, url, json=body_of(game), headers={**client.headers, **headers})
            wait_until(lambda: hub.size > waiting or future.done())
            return future

        yield move


@pytest.mark.django_db(transaction=True)
class TestWait:
    def test_a_move_and_its_retries_are_answered_at_the_next_turn_with_the_same_events(self, al, work, move):
        table = Table([al, None, None, None], practice=fixed(ZOO))
        game = table.look()
        first, again = move(al, game), move(al, game)
        assert (first.done(), again.done(), table.look()["version"]) == (False, False, 1)
        work.drain()
        expected = table.look() | {"events": table.events(after=game["seq"])}
        assert [ok(sent.result()) for sent in (first, again, move(al, game))] == [expected] * 3
        assert (expected["version"], expected["turn"]) == (4, 0)

    def test_it_sleeps_through_the_moves_of_others_and_hides_their_cards(self, al, bo, cy, di, move):
        table = Table([al, bo, cy, di], DISCARD, practice=fixed(DISCARD))
        table.move()
        for seat in (1, 2):
            ok(table.do(seat, "moves", version=seat, move={"action": "pass"}))
        game = table.look(3)
        game["you"]["legal_moves"] = [{"action": "pass"}]
        waiting = move(di, game)
        while table.look()["turn"] != 3:
            assert not waiting.done()
            table.move()
        told = ok(waiting.result())["events"]
        assert told == table.events(3, after=game["seq"]) != table.events(0, after=game["seq"])

    def test_a_stream_hears_of_the_move_meanwhile_and_the_wait_ends_with_the_game(
        self, al, move, listen, monkeypatch
    ):
        monkeypatch.setattr("games.live.hub.CHECK_SECONDS", 3600)
        table = Table([al, None, None, None], practice=fixed(ZOO))
        stream = listen(al, f"/games/{table.id}/stream", after=table.look()["seq"])
        waiting = move(al, table.look())
        assert stream.take(1)[0]["type"] == "move"
        ok(table.do(0, "leave"))
        assert ok(waiting.result())["events"][-1]["type"] == "finished"

    def test_when_its_time_is_up_it_has_what_happened_so_far(self, al, bo, cy, move):
        table = Table([al, bo, cy], practice={"dealer": 2})
        game = table.look()
        waiting = move(al, game, wait=1.5)
        table.move()
        answer = ok(waiting.result())
        assert answer["events"] == table.events(after=game["seq"])[: answer["seq"] - game["seq"]] != []

    def test_a_token_revoked_meanwhile_hears_of_its_own_move_and_of_no_other(
        self, al, work, move, listen, no_audit, monkeypatch
    ):
        monkeypatch.setattr("games.live.games.TRUSTED_SECONDS", 3600)
        start_listening(al, listen)
        waiting = move(al, Table([al, None, None, None], practice=fixed(ZOO)).look())
        Token.objects.all().delete()
        work.drain()
        assert ok(waiting.result())["version"] == 1

    @pytest.mark.parametrize(("renamed", "views_on_postgres"), [(False, 1), (True, 2)])
    def test_an_answer_drawn_from_a_notice_is_the_views_own(
        self, al, work, move, listen, monkeypatch, renamed, views_on_postgres
    ):
        monkeypatch.setattr("games.live.games.TRUSTED_SECONDS", 3600)
        table = Table([al, None, None, None], practice=fixed(ZOO), clock={"seconds_per_turn": 3600})
        Seat.objects.update(show_rules=True)
        start_listening(al, listen)
        game, views, post = table.look(), [], Moves.post
        monkeypatch.setattr(Moves, "post", lambda *args, **kw: views.append(1) or post(*args, **kw))
        waiting = move(al, game, **{"Accept-Language": "hu"})
        if renamed:
            ok(al.patch("/me", json={"username": "alma"}))
        work.drain()
        answer = waiting.result()
        assert len(views) == (views_on_postgres if sql.POSTGRES else 2)
        retry = move(al, game, **{"Accept-Language": "hu"}).result()
        assert ok(answer) == ok(retry)
        assert (answer.json()["version"], answer.headers["Content-Encoding"]) == (4, "gzip")
        varying = {"date": "", "x-request-id": ""}
        assert dict(answer.headers) | varying == dict(retry.headers) | varying

    def test_a_stored_move_is_not_refused_for_want_of_room_to_wait(self, al, move, monkeypatch):
        monkeypatch.setattr("config.core.limits.STREAMS_IN_A_PROCESS", 0)
        answer = ok(move(al, Table([al, None, None, None], practice=fixed(ZOO)).look()).result())
        assert [event["seat"] for event in answer["events"]] == [0]

    @pytest.mark.postgresql
    def test_news_whose_notice_is_lost_comes_all_the_same(self, al, work, move, listen, monkeypatch):
        monkeypatch.setattr("games.live.hub.CHECK_SECONDS", 0.1)
        table = Table([al, None, None, None], practice=fixed(ZOO))
        game, of_account = table.look(), listen(al, "/me/stream")
        of_game = listen(al, f"/games/{table.id}/stream", after=game["seq"])
        waiting = move(al, game)
        of_game.take(1), of_account.take(2)
        monkeypatch.setattr("games.db.notices.send", lambda notices: None)
        work.drain()
        told = ok(waiting.result(20))["events"]
        assert (of_game.take(len(told) - 1), of_account.take(1)[0]["type"]) == (told[1:], "your-turn")


@pytest.mark.parametrize("wait", ["31", "-1", "soon", "nan", "1&wait=2"])
def test_a_bad_wait_is_refused_before_the_move_is_made(al, wait):
    table = Table([al, None, None, None], practice=fixed(ZOO))
    assert pointers(al.post(f"/games/{table.id}/moves?wait={wait}", json=body_of(table.look()))) == ["/wait"]
    assert table.look()["version"] == 0


@pytest.mark.parametrize(("query", "has_events"), [("", False), ("other=1", False), ("wait=0", True)])
def test_only_a_move_with_a_wait_has_events(al, query, has_events):
    table = Table([al, None, None, None], practice=fixed(ZOO))
    answer = ok(al.post(f"/games/{table.id}/moves?{query}", json=body_of(table.look())))
    assert ("events" in answer) == has_events
