"""A player of a running site, who behaves as a good client does: whatever fails is tried again."""

import json
import random
import secrets
import time
from contextlib import suppress

import httpx

from tests.support.servers import PATIENCE, wait_until

PASSWORD = "correct horse battery"
WEAKEST = 1


class Player:
    """Each request goes to any one of the servers."""

    def __init__(self, *servers, token=None):
        self.urls = [server.url for server in servers]
        self.http = httpx.Client(trust_env=False, verify=False, timeout=20)
        self.token = token
        self.retries = 0

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def sign_up(self, name, **fields):
        made = self.post("/accounts", username=name, password=PASSWORD, **fields)
        self.name, self.token = name, made["token"]
        return self

    def once(self, method, path, body=None, url=None, **headers):
        address = f"{url or random.choice(self.urls)}/api/v1{path}"
        return self.http.request(method, address, json=body, headers=self.headers | headers)

    def request(self, method, path, body=None, **headers):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                response = self.once(method, path, body, **headers)
                if "Retry-After" not in response.headers:
                    return response
            self.retries += 1
            time.sleep(0.1)
        raise AssertionError(f"{method} {path} was not answered in {PATIENCE} s")

    def get(self, path):
        return _body(self.request("GET", path))

    def post(self, path, **body):
        return _body(self.request("POST", path, body, **{"Idempotency-Key": secrets.token_hex(8)}))

    def game(self, game):
        return self.get(f"/games/{game['id']}")

    def start_game(self, kind, ai=3, people=(), **fields):
        """This player sits first, then the other people, and then the AI that thinks least."""
        weakest = next(c["slug"] for c in self.get("/characters")["results"] if c["level"] == WEAKEST)
        seats = [
            {"kind": "me"},
            *[{"kind": "open"}] * len(people),
            *[{"kind": "ai", "character": weakest}] * ai,
        ]
        game = self.post("/games", type=kind, seats=seats, **fields)
        for person in people:
            person.post(f"/games/{game['id']}/join", settings=fields.get("settings", {}))
        return self.game(game)

    def move(self, game):
        return self.post(f"/games/{game['id']}/moves", version=game["version"], move=modest_moves(game)[0])

    def offer_move(self, game, url=None, which=0):
        """The response to one try."""
        body = {"version": game["version"], "move": game["you"]["legal_moves"][which]}
        return self.once("POST", f"/games/{game['id']}/moves", body, url)

    def lead_a_game(self, ai=2, **fields):
        """A game of Frank's Zoo in which this player is to make the first move."""
        seats = 1 + ai + len(fields.get("people", ()))
        return self.start_game("franks-zoo", ai, practice={"dealer": seats - 1}, **fields)

    def await_version(self, game, version, seconds=PATIENCE):
        wait_until(lambda: self.game(game)["version"] >= version, f"move {version}", seconds)

    def await_turn(self, game):
        """The game, once it is this player's turn or over."""

        def look():
            seen = self.game(game)
            return (seen["you"]["legal_moves"] or seen["status"] == "finished") and seen

        return wait_until(look, "a turn")

    def finish(self, game):
        while (game := self.await_turn(game))["status"] != "finished":
            self.move(game)
        return game

    def events(self, game):
        found = []
        while page := self.get(f"/games/{game['id']}/events?after={len(found)}&limit=1000")["results"]:
            found += page
        return found

    def stream(self, game, after=0, url=None):
        """The events of one connection, for as long as it lasts."""
        address = f"{url or random.choice(self.urls)}/api/v1/games/{game['id']}/stream"
        headers = self.headers | {"Last-Event-ID": str(after)}
        with self.http.stream("GET", address, headers=headers, timeout=PATIENCE) as response:
            yield from (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


def modest_moves(game):
    """The legal moves that bring a game nearer its end: cards before a pass, and no bid over another."""
    moves = game["you"]["legal_moves"]
    if bids := [move for move in moves if move["action"] == "bid"]:
        return [{"action": "pass"}] if game["table"]["bid"] else bids[:1]
    return [move for move in moves if move["action"] != "pass"] or moves


def _body(response):
    assert response.is_success, f"{response.request.url} answered {response.status_code} {response.text}"
    return response.json() if response.content else None
