"""A duplicate tournament, from its commitment to its replays."""

import hashlib
import hmac
import json
from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from games.ai import searchers
from games.db import store
from games.models import Game, Tournament
from games.services import archive
from games.verify import Mismatch, verify
from stats.models import Result, Void
from stats.services import sanctions
from tests.support.client import ok, refused
from tests.support.tables import DISCARD, ZOO, do, events, look
from tests.support.tournaments import duplicate, play_out, standings


def last_move(game):
    return game["you"]["legal_moves"][-1]


def erratic(game, view, character, rng):
    """An AI whose replies differ unless its seeds are the same."""
    usual = game.rule_of_thumb(view, character, rng)
    return rng.choice(game.rules.legal_moves(view)) if rng.random() < 0.3 else usual


def play(client, path, work, **how):
    return play_out(client, ok(client.post(f"{path}/play")), work, **how)


def result_of(game):
    scores = game["result"]["scores"]
    return -game["seats"][0]["cards"] if game["type"] == ZOO else scores[0] - scores[1]


@pytest.mark.parametrize("type", [ZOO, DISCARD])
def test_the_same_play_gets_the_same_answers_and_scores_are_shares_of_the_most_possible(
    al, bo, cy, club, work, type, mailoutbox, monkeypatch
):
    monkeypatch.setattr(searchers, "choose", erratic)
    path = duplicate(al, club, al, bo, cy, type=type, boards=2)
    commitment = ok(al.get(path))["commitment"]
    games = {"al": [play(al, path, work) for _ in range(2)], "bo": [play(bo, path, work)]}
    games["cy"] = [play(cy, path, work, choose=last_move)]
    assert refused(al.post(f"{path}/play")) == (409, "nothing-to-play")
    unfinished, live = ok(bo.post(f"{path}/play")), standings(al, path, "score", "played", "rank")
    assert ok(bo.post(f"{path}/play"))["id"] == unfinished["id"]

    closed = ok(al.post(f"{path}/close"))
    assert closed["status"] == "finished"
    assert hashlib.sha256(closed["secret"].encode()).hexdigest() == commitment
    assert look(bo, unfinished)["result"]["reason"] == "tournament-closed"

    assert {fate for _, fate in archive.archive_all(ended_before=timezone.now())} == {"archived"}
    boards = [ok(cy.get(f"{path}/boards/{number}"))["results"] for number in (1, 2)]
    assert [sum(row["player_id"] is None for row in board) for board in boards] == [3, 3]
    records = {row["username"]: ok(cy.get(f"/games/{row['game_id']}/record")) for row in boards[0]}
    assert records["al"]["moves"] == records["bo"]["moves"] != records["cy"]["moves"]
    assert all(record["deals"] == records["al"]["deals"] for record in records.values())
    assert len(records["al"]["deals"]) == 1
    assert all("board-1" in verify(record, commitment) for record in records.values())
    assert records["al"]["secret"] == hmac.digest(closed["secret"].encode(), b"board-1", "sha256").hex()
    assert look(al, games["al"][1])["secret"] not in (None, records["al"]["secret"])

    shares = {}
    for name, own in games.items():
        others = [[row["result"] for row in board if row["username"] != name] for board in boards]
        mine = zip(map(result_of, own), others, strict=False)
        halves = sum(2 * (result > other) + (result == other) for result, rest in mine for other in rest)
        shares[name] = float(Fraction(50 * halves, sum(map(len, others))))
    ranks = {name: 1 + sum(other > share for other in shares.values()) for name, share in shares.items()}
    expected = {name: (shares[name], len(games[name]), ranks[name]) for name in games}
    assert standings(al, path, "score", "played", "rank") == live == expected
    own = ok(bo.get(f"{path}/boards"))["results"]
    assert [board["result"] for board in own] == [result_of(games["bo"][0]), None]
    assert 100 * sum(b["points"] for b in own) / sum(b["most_points"] for b in own) == pytest.approx(
        shares["bo"]
    )

    ok(al.post(f"{path}/close"))
    work.drain()
    told = [mail.to[0] for mail in mailoutbox if mail.subject == "Cup has finished"]
    assert sorted(told) == ["al@example.com", "bo@example.com"]


def test_until_the_close_nothing_shows_a_board_and_it_never_counts(al, bo, di, club, work, anybody):
    ok(bo.patch("/me", json={"settings": {"count_in_stats": True}}))
    ok(bo.post("/me/webhooks", json={"url": "https://app.example/hook"}), 201)
    hook = "/me/webhooks/" + ok(bo.get("/me/webhooks"))["results"][0]["id"]
    path = duplicate(al, club, bo)
    game = ok(bo.post(f"{path}/play"))
    address, stored = f"/games/{game['id']}", store.read(game["id"])
    assert refused(do(bo, game, "hint")) == (403, "hints-not-offered")
    assert refused(bo.patch(f"{address}/settings", json={"count_in_stats": True})) == (409, "setting-locked")
    # Nothing is sent, and the log still has each message.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("games.services.webhook_deliveries.deliver", lambda **_: None)
        ended = play_out(bo, game, work)

    assert (ended["sealed"], ended["secret"], ended["board"]) == (True, None, 1)
    asked = [bo.get(f"{address}/{part}") for part in ("record", "replay")]
    asked += [do(bo, game, action) for action in ("review", "practice", "rematch")]
    assert set(map(refused, asked)) == {(409, "game-not-finished")}
    assert refused(bo.get(f"{path}/boards/1")) == (409, "tournament-not-finished")
    assert [one["record"] for one in ok(bo.get("/me/export"))["games"]] == [None]
    seen = [f"{address}/events", f"{address}/stream", "/me/export", "/games?mine=true", "/me/inbox"]
    seen = "".join(bo.get(one).text for one in (*seen, f"{hook}/deliveries", path, f"{path}/boards"))
    assert "game.finished" in seen
    assert stored.secret not in seen
    assert Tournament.objects.get().secret not in seen
    for game_id in Game.objects.values_list("id", flat=True):
        looks = [f"/games/{game_id}{part}" for part in ("", "/events", "/record", "/replay")]
        assert {client.get(one).status_code for client in (al, anybody) for one in looks} == {404}
    assert ok(al.get(f"/games?club={club}"))["results"] == []

    etag = bo.get(address).headers["ETag"]
    ok(al.post(f"{path}/close"))
    assert ok(bo.get(address, headers={"If-None-Match": etag}))["secret"] == stored.secret
    assert ok(al.get(f"{address}/replay"))["hands"]
    assert ok(do(al, game, "practice"), 201)["practice"]
    assert [refused(client.get(f"{address}/replay"))[0] for client in (di, anybody)] == [404, 404]
    export = ok(bo.get("/me/export"))
    assert export["tournaments"][0]["played"] == 1
    assert not Result.objects.exists()
    assert not Game.objects.filter(seat__rated=True).exists()

    record = export["games"][0]["record"]
    proof = record["tournament"]
    for pointer, change in {
        "/secret": {"tournament": proof | {"label": "board-2"}},
        "/tournament/label": {"tournament": proof | {"label": "board-1 again"}},
        "/tournament/commitment": {"tournament": proof | {"secret": "0" * 64}},
        "/cuts": {"cuts": ["mine", None, None, None]},
        "/commitment": {"tournament": None},
    }.items():
        with pytest.raises(Mismatch) as mismatch:
            verify(json.loads(json.dumps(record | change)), proof["commitment"])
        assert mismatch.value.pointer == pointer

    void = Void(game_id=game["id"], reason="Somebody else played it.")
    sanctions.impose(sanction=void, operator=al.account, now=timezone.now())
    assert standings(al, path, "score", "played") == {"bo": (0, 0)}


def test_the_ai_of_a_board_waits_while_it_compiles_or_fails(al, club, work, clock, monkeypatch):
    def broken(*_):
        raise ArithmeticError

    path = duplicate(al, club, al)
    game = ok(al.post(f"{path}/play"))
    if game["turn"] == 0:
        game = ok(do(al, game, "moves", version=0, move=game["you"]["legal_moves"][0]))
    with monkeypatch.context() as patch:
        patch.setattr("games.services.timers._is_at_full_strength", lambda game: False)
        work.drain()
        assert look(al, game)["version"] == game["version"]
    with monkeypatch.context() as patch:
        patch.setattr(searchers, "choose", broken)
        for _ in range(8):
            clock.shift(timedelta(minutes=6))
            work.drain()
    assert Game.objects.get(id=game["id"]).failures == 8
    assert not Game.objects.filter(by_rule_of_thumb=True).exists()
    assert len([one for one in events(al, game) if one["type"] == "move"]) <= game["version"] + 2
    clock.shift(timedelta(minutes=6))
    assert play_out(al, game, work)["result"]["reason"] == "went-out"


def test_the_close_waits_for_the_pacers_and_a_board_that_was_left_is_not_dealt_again(
    al, bo, club, work, monkeypatch
):
    path = duplicate(al, club, al, bo)
    ok(bo.post(f"{path}/play"))
    assert ok(bo.post(f"{path}/withdraw"))["you"]["withdrawn"]
    assert refused(bo.post(f"{path}/play")) == (409, "not-entered")
    ok(bo.post(f"{path}/join"))
    assert refused(bo.post(f"{path}/play")) == (409, "nothing-to-play")
    with monkeypatch.context() as patch:
        patch.setattr("games.services.timers._is_at_full_strength", lambda game: bool(game.people))
        play(al, path, work)
        closing = ok(al.post(f"{path}/close"))
    assert (closing["status"], len(closing["secret"])) == ("closing", 64)
    [board] = Game.objects.filter(seat__account=al.account).values_list("id", flat=True)
    ok(bo.get(f"/games/{board}/record"))
    assert '"type":"finished"' in bo.get(f"/games/{board}/stream").text
    assert {refused(bo.post(f"{path}/{one}")) for one in ("join", "play")} == {(409, "tournament-closed")}

    Game.objects.filter(status="playing").update(wake_at=timezone.now())
    work.drain()
    assert ok(al.get(path))["status"] == "finished"
    assert len(ok(al.get(f"{path}/boards/1"))["results"]) == 4
    assert standings(al, path, "played") == {"al": (1,), "bo": (0,)}


def test_a_deleted_account_loses_its_name_and_a_deleted_club_unseals_its_boards(al, bo, cy, club, work):
    path = duplicate(al, club, al, bo, cy)
    game = ok(al.post(f"{path}/play"))
    ok(bo.post(f"{path}/play"))
    for leaver in (bo, cy):
        ok(leaver.delete("/me"), 204)
    rows = standings(al, path, "deleted", "withdrawn")
    assert sorted(rows.values()) == [(False, False), (True, True)]
    assert "bo" not in rows

    ok(al.delete(f"/clubs/{club}"), 204)
    work.drain()
    assert refused(al.get(path)) == (404, "not-found")
    assert look(al, game)["secret"]
    assert verify(ok(al.get(f"/games/{game['id']}/record")))
