"""Moves a second between people, beside 1.0.0's, when a flush of the database's disk takes 5 ms. It needs `cc`."""

import argparse
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack
from functools import partial

import uvloop

from benchmarks import markdown, slow_disk
from benchmarks.loads import stage
from benchmarks.loads.stage import OURS, RELEASED, Stage
from benchmarks.moves.costs import Cost, play, seated

SLICES = 4
WARM_UP_MOVES = 20
"""Enough for each pool to open all its connections, and for PostgreSQL to settle on its plans."""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tables", type=int, default=50, help="(default: 50)")
    parser.add_argument("--moves", type=int, default=120, help="at each table (default: 120)")
    parser.add_argument("--workers", type=int, default=2, help="web processes of each site (default: 2)")
    parser.add_argument("--ms", type=float, default=5, help="for a flush (default: 5)")


def run(options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        postgres = stack.enter_context(slow_disk.postgres(options.ms))
        stages = [
            stack.enter_context(stage.running(name, postgres, options.workers)) for name in (RELEASED, OURS)
        ]
        costs = uvloop.run(_measure(stages, options.tables, options.moves // SLICES))
    rows = [
        [
            one.name,
            f"{cost.per_second:.0f}",
            f"{cost.per_second / costs[0].per_second:.1f}",
            f"{cost.cpu_ms:.2f}",
        ]
        for one, cost in zip(stages, costs, strict=True)
    ]
    print(
        markdown.table(
            [f"Flushes of {options.ms:g} ms", "Moves a second", f"× {RELEASED}", "CPU-ms a move"], rows
        )
    )


async def _measure(stages: Sequence[Stage], tables: int, moves: int) -> list[Cost]:
    await stage.start_up(stages)
    costs = {one: Cost() for one in stages}
    async with AsyncExitStack() as stack:
        playing = {
            one: await stack.enter_async_context(
                seated(tables, partial(one.table, "franks-zoo", moves * SLICES + WARM_UP_MOVES))
            )
            for one in stages
        }
        for one in stages:
            await play(one, playing[one], WARM_UP_MOVES)
        for one in [*stages] * SLICES:
            with stage.alone(one, stages):
                await play(one, playing[one], moves, costs[one])
    return list(costs.values())
