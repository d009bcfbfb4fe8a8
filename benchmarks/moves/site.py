"""A cardpost site as `serve` runs it, and tables of four people who play random legal moves.

The driver reads each deal from the database and works out the whole game before the clock starts.
"""

import itertools
import random
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address
from typing import Any, NamedTuple

import msgspec
import psutil
import psycopg

from benchmarks.moves.costs import come_to_rest
from benchmarks.moves.wire import Connection, Listener
from config.sandbox import servers
from config.sandbox.programs import Program
from games.ai import compiler
from games.catalog import CATALOG
from games.engine import state_formats
from games.engine.rules import AnyRules
from games.engine.values import Move

SEATS = 4
_COMPILERS = {compiler.__name__, "games.compiling"}
"""The second is release 1.0.0's."""
_ADDRESSES = map(IPv4Address, itertools.count(int(IPv4Address("198.18.0.1"))))


class Step(NamedTuple):
    path: str
    seat: int
    request: bytes
    version: int
    listeners: list[Listener]


class Seen(msgspec.Struct):
    version: int
    seq: int


_seen = msgspec.json.Decoder(Seen).decode


class Site:
    def __init__(self, program: Program, postgres: servers.Postgres, rows: psycopg.Connection[Any]):
        self.program, self.database, self.rows = program, postgres.program, rows
        self.postgres, self.port = postgres, program.port

    async def start_up(self) -> None:
        """Wait for the workers to compile and load the AI players. A compiler is niced, and may look at rest."""
        while True:
            await come_to_rest(self.program, glance=2)
            with suppress(psutil.Error):
                if not any(_COMPILERS.intersection(process.cmdline()) for process in self.program.family()):
                    return

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Its workers and scheduler look for work all the time, which must not count against another server."""
        family = self.program.family()
        try:
            for process in family:
                process.suspend()
            yield
        finally:
            for process in family:
                process.resume()

    async def guest(self) -> Connection:
        """Each comes through a trusted proxy from an address of its own, so that rate limits can stay on."""
        guest = await Connection.open(self.port, {"X-Forwarded-For": str(next(_ADDRESSES))})
        guest.headers["Authorization"] = f"Bearer {(await guest.post('/api/v1/guests'))['token']}"
        return guest

    async def table(
        self, slug: str, moves: int, *, listening: bool = False, looking: bool = False, one_game: bool = False
    ) -> "SiteTable":
        """With this many moves in store. When a game ends the table goes on to another."""
        table = SiteTable(self, [await self.guest() for _ in range(SEATS)], listening, looking)
        while len(table.steps) < moves:
            await table.add_game(slug, at_least=moves if one_game else 0, at_most=moves - len(table.steps))
        return table


@contextmanager
def running(postgres: servers.Postgres, *, workers: int = 1, rate_limits: bool = True) -> Iterator[Site]:
    url = postgres.new_database()
    settings = {
        "CARDPOST_RATE_LIMITS": "on" if rate_limits else "off",
        "CARDPOST_TRUSTED_PROXIES": "127.0.0.1",
    }
    with servers.Site(DATABASE_URL=url, **settings) as site, psycopg.connect(url, autocommit=True) as rows:
        yield Site(site.serve("--workers", workers), postgres, rows)


class SiteTable:
    def __init__(self, site: Site, people: list[Connection], listening: bool, looking: bool) -> None:
        self.site, self.people, self.listening, self.looking = site, people, listening, looking
        self.steps: deque[Step] = deque()
        self._listeners: list[Listener] = []

    async def add_game(self, slug: str, at_least: int, at_most: int) -> None:
        host, *others = self.people
        seats = [{"kind": "me"}] + [{"kind": "open"}] * len(others)
        game = await host.post("/api/v1/games", {"type": slug, "seats": seats})
        path = f"/api/v1/games/{game['id']}"
        for person in others:
            game = await person.post(f"{path}/join")
        listeners = [await self._listen(one, path, game["seq"]) for one in self.people if self.listening]
        for version, (seat, move) in enumerate(self._work_out(game, at_least, at_most)):
            request = self.people[seat].request("POST", f"{path}/moves", {"version": version, "move": move})
            self.steps.append(Step(path, seat, request, version, listeners))

    async def _listen(self, person: Connection, path: str, seq: int) -> Listener:
        listener = await Listener.open(self.site.port, person.headers)
        self._listeners.append(listener)
        listener.listen(f"{path}/stream")
        await listener.hear(seq)
        return listener

    def _work_out(self, game: Any, at_least: int, at_most: int) -> list[tuple[int, Move]]:
        rules = CATALOG[game["type"]].rules
        [row] = self.site.rows.execute(
            "SELECT state_json, state_format FROM games_game WHERE id = %s", [game["id"]]
        )
        state = state_formats.load(rules, *row)
        for seed in range(200):
            moves = list(itertools.islice(_random_game(rules, state, random.Random(seed)), at_most))
            if len(moves) >= at_least:
                return moves
        raise RuntimeError(f"no game of {rules.slug} lasted {at_least} moves")

    async def move(self) -> None:
        step = self.steps.popleft()
        mover = self.people[step.seat]
        if self.looking:
            await mover.send(mover.request("GET", step.path))
        seen = _seen((await mover.send(step.request)).body)
        if seen.version != step.version + 1:
            raise RuntimeError(f"cardpost did not make move {step.version + 1}")
        for listener in step.listeners:
            await listener.hear(seen.seq)

    def close(self) -> None:
        for connection in (*self.people, *self._listeners):
            connection.close()


def _random_game(rules: AnyRules, state: Any, rng: random.Random) -> Iterator[tuple[int, Move]]:
    while (seat := rules.turn(state)) is not None:
        move = rng.choice(rules.legal_moves(rules.observe(state, seat)))
        yield seat, move
        state = rules.apply(state, move)
