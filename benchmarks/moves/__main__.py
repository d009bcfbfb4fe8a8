"""It needs Linux, PostgreSQL's server programs, Node 20 and npm, and starts every server itself."""

import argparse
import sys
from functools import partial

import uvloop

from benchmarks.moves import peer, report, scenarios, site, soak
from benchmarks.moves.measuring import Cost, come_to_rest
from games.catalog import CATALOG
from tests.support.servers import Postgres

PARTS = ("moves", "growth", "unchanged", "size")
LISTENING = {"1. No streams": False, "2. Every seat listens": True}
DISCARD, ZOO = "kentucky-discard", "franks-zoo"
# A game of Frank's Zoo is over in about 85 moves. Random bidders keep a match going for 2,000.
LATE_MOVES = ((DISCARD, 200, 20), (DISCARD, 1000, 8), (ZOO, 70, 20))
WARM_UP_MOVES = 30


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        self.parts, self.tables, self.moves = options.only, options.tables, options.moves
        self.costs: dict[tuple[str, str], Cost] = {}
        self.pairs: dict[str, tuple[Cost, Cost]] = {}

    async def measure_peer(self, server: peer.Peer) -> None:
        _say(report.PEER)
        await scenarios.throughput(server, server.table, self.tables, WARM_UP_MOVES)
        for scenario, listening in LISTENING.items() if "moves" in self.parts else ():
            new_table = partial(server.table, listening=listening)
            cost = await scenarios.throughput(server, new_table, self.tables, self.moves)
            self.costs[scenario, report.PEER] = cost
        if "growth" in self.parts:
            self.pairs[f"{report.PEER}: move 10, move 200"] = await scenarios.growth(
                server, server.table, 8, 200
            )

    async def measure_site(self, server: site.Site) -> None:
        _say("cardpost, once it has compiled its AI players")
        await come_to_rest(server.program, glance=2)
        for slug in CATALOG:
            new_table = partial(server.table, slug, WARM_UP_MOVES)
            await scenarios.throughput(server, new_table, self.tables, WARM_UP_MOVES)
        for part in self.parts:
            _say(f"cardpost: {part}")
            await getattr(self, f"_{part}")(server)

    async def _play(self, server: site.Site, slug: str, **how: bool) -> Cost:
        new_table = partial(server.table, slug, self.moves, **how)
        return await scenarios.throughput(server, new_table, self.tables, self.moves)

    async def _moves(self, server: site.Site) -> None:
        for slug in CATALOG:
            for scenario, listening in LISTENING.items():
                self.costs[scenario, slug] = await self._play(server, slug, listening=listening)
            self.costs["3. GET, then POST", slug] = await self._play(server, slug, looking=True)

    async def _growth(self, server: site.Site) -> None:
        for slug, late, tables in LATE_MOVES:
            new_table = partial(server.table, slug, late + scenarios.WINDOW, one_game=True)
            self.pairs[f"{slug}: move 10, move {late}"] = await scenarios.growth(
                server, new_table, tables, late
            )

    async def _unchanged(self, server: site.Site) -> None:
        self.pairs["A move, a 304"] = await scenarios.unchanged(server, DISCARD, self.tables, self.moves)

    async def _size(self, server: site.Site) -> None:
        small, games = await self._play(server, DISCARD), scenarios.count_games(server)
        scenarios.multiply_games(server, 10)
        self.pairs[f"{games:,} games stored, {10 * games:,}"] = small, await self._play(server, DISCARD)


def _say(news: str) -> None:
    print(f"Measuring {news}", file=sys.stderr, flush=True)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.moves", description=__doc__)
    parser.add_argument("--tables", type=int, default=50, help="(default: 50)")
    parser.add_argument("--moves", type=int, default=100, help="at each table (default: 100)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="these measurements")
    parser.add_argument("--workers", type=int, default=1, help="web processes (default: 1, as the peer has)")
    parser.add_argument("--no-peer", dest="peer", action="store_false")
    parser.add_argument("--no-rate-limits", dest="rate_limits", action="store_false")
    parser.add_argument(
        "--soak",
        type=int,
        nargs="?",
        const=600,
        metavar="SECONDS",
        help="watch memory instead (default: 600)",
    )
    parser.add_argument("--pace", type=int, default=150, help="moves a second in a soak (default: 150)")
    return parser.parse_args()


def main() -> None:
    options = _options()
    run = Run(options)
    with Postgres(durable=True) as postgres:
        with site.running(postgres, workers=options.workers, rate_limits=options.rate_limits) as server:
            if options.soak:
                return uvloop.run(soak.soak(server, options.tables, options.soak, options.pace))
            uvloop.run(run.measure_site(server))
        if options.peer:
            with peer.running(postgres) as rival:
                uvloop.run(run.measure_peer(rival))
    report.against_peer(run.costs)
    return report.pairs(run.pairs)


if __name__ == "__main__":
    main()
