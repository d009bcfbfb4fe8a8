"""Four people, one match, real processes and a real clock."""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from tests.support.remote import Player, modest_moves
from tests.support.servers import Postgres, Redis, Site, Smtp, wait_until

pytestmark = pytest.mark.journey

COUNTED = {"count_in_stats": True}


@pytest.fixture
def smtp():
    with Smtp() as smtp:
        yield smtp


@pytest.fixture
def site(smtp):
    with (
        Postgres() as postgres,
        Redis() as redis,
        Site(DATABASE_URL=postgres.url, CELERY_BROKER_URL=redis.url, EMAIL_URL=smtp.url) as site,
    ):
        yield site


def next_link(smtp):
    wait_until(lambda: smtp.messages, "an email")
    return re.search(r"http://\S+", smtp.messages.pop().get_body(["plain"]).get_content())[0]


def play_until(people, game, done):
    while (game := people[0].game(game))["status"] == "playing" and not done(game):
        mover = people[game["turn"]]
        # On a busy machine the clock may get there first.
        if (seen := mover.game(game))["you"]["legal_moves"]:
            body = {"version": seen["version"], "move": modest_moves(seen)[0]}
            assert mover.request("POST", f"/games/{game['id']}/moves", body).status_code in (200, 409)
    return game


def stand_in_moves(player, game):
    return [event["seat"] for event in player.events(game) if event["type"] == "move" and event["stand_in"]]


def test_four_people_meet_finish_a_match_and_play_again(site, smtp):
    server = site.serve()
    al, cy, di = (Player(server).sign_up(name) for name in ("al", "cy", "di"))
    bo = Player(server).sign_up("bo", email="bo@example.org")
    httpx.post(next_link(smtp), trust_env=False).raise_for_status()
    people = [al, bo, cy, di]

    # Bo is invited by name, and the others come by the link.
    seats = [{"kind": "me"}, {"kind": "invite", "username": "BO"}, {"kind": "open"}, {"kind": "open"}]
    game = al.post(
        "/games", type="kentucky-discard", seats=seats, clock={"seconds_per_turn": 5}, settings=COUNTED
    )
    path, commitment = f"/games/{game['id']}", game["commitment"]
    assert next_link(smtp).endswith(path)
    assert bo.post(f"{path}/join", settings=COUNTED)["you"]["seat"] == 1
    di.post(f"{path}/join", seat=3, settings=COUNTED, cut="di's cut")
    assert cy.post(f"{path}/join", settings=COUNTED)["status"] == "playing"

    # Bo goes away, and is back with a move.
    until = (datetime.now(UTC) + timedelta(days=3)).isoformat()
    assert bo.once("PUT", "/me/away", {"until": until, "note": "Skiing"}).status_code == 200
    assert al.game(game)["seats"][1]["away_note"] == "Skiing"
    game = play_until(people, game, lambda game: game["version"] >= 4 and game["turn"] == 2)
    assert game["seats"][1]["away_until"] is None

    # Cy's time runs out. Di leaves, and comes back after the stand-in has moved.
    wait_until(lambda: 2 in stand_in_moves(al, game), "the clock")
    assert di.post(f"{path}/leave")["seats"][3]["stand_in"]
    play_until(people, game, lambda game: game["turn"] == 3 or 3 in stand_in_moves(al, game))
    wait_until(lambda: 3 in stand_in_moves(al, game), "the stand-in")
    assert not di.post(f"{path}/reclaim")["seats"][3]["stand_in"]
    game = play_until(people, game, lambda game: False)

    # A move or two by a stand-in is far from a third, so the result counts as it stands.
    winners = game["result"]["winners"]
    assert winners in ([0, 2], [1, 3])
    assert [seat["outcome"] for seat in game["seats"]] == [
        "won" if n in winners else "lost" for n in range(4)
    ]
    board = al.get("/leaderboards/current?pool=people")["results"]
    assert {row["username"]: (row["rank"], row["points"], row["games"]) for row in board} == {
        person.name: (1, 1, 1) if seat in winners else (3, 0, 1) for seat, person in enumerate(people)
    }

    record = al.get(f"{path}/record")
    assert hashlib.sha256(record["secret"].encode()).hexdigest() == commitment
    assert record["cuts"][3] == "di's cut"
    verified = site.run("verify", "-", "--commitment", commitment, input=json.dumps(record))
    assert verified.returncode == 0, verified.stderr

    rematches = [person.post(f"{path}/rematch") for person in people]
    assert len({again["id"] for again in rematches} - {game["id"]}) == 1
    assert rematches[-1]["status"] == "playing"
    assert [seat["name"] for seat in rematches[-1]["seats"]] == ["al", "bo", "cy", "di"]

    # Leaving is no way out of a loss.
    *_, again = (person.post(f"/games/{rematches[0]['id']}/leave") for person in people)
    assert (again["result"]["reason"], again["result"]["winners"]) == ("abandoned", [])
    board = al.get("/leaderboards/current?pool=people")["results"]
    assert [(row["points"], row["games"]) for row in board] == [(1, 2), (1, 2), (0, 2), (0, 2)]
