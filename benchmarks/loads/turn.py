"""A whole turn against three AI players of level 9: the CPU of every process, beside 1.0.0's."""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack

import uvloop

from benchmarks import markdown
from benchmarks.loads import stage
from benchmarks.loads.solo import Solo
from benchmarks.loads.stage import OURS, PARTS, RELEASED, Stage
from config.sandbox.servers import Postgres

LEVEL_9 = "quill"
SLICES = 5
WARM_UP_TURNS = 10
TURNS_IN_A_GAME = {"franks-zoo": 10, "kentucky-discard": 30}
"""At least. Games are made before the count begins."""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tables", type=int, default=4, help="played at once (default: 4)")
    parser.add_argument("--turns", type=int, default=200, help="at each table (default: 200)")
    parser.add_argument("--embedded", action="store_true", help="on SQLite and the queue of files")


def run(options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        postgres = None if options.embedded else stack.enter_context(Postgres(durable=True))
        stages = [stack.enter_context(stage.running(name, postgres)) for name in (RELEASED, OURS)]
        rows = uvloop.run(_measure(stages, options.tables, options.turns // SLICES))
    print(markdown.table(["CPU-ms a turn", *PARTS, "All", f"× {RELEASED}", "ms a turn"], rows))


async def _measure(stages: Sequence[Stage], tables: int, turns: int) -> list[list[str]]:
    await stage.start_up(stages)
    rows = []
    for slug in TURNS_IN_A_GAME:
        players = {one: [await _sit_down(one, slug, turns * SLICES) for _ in range(tables)] for one in stages}
        spent, elapsed = {one: Counter[str]() for one in stages}, Counter[Stage]()
        for one in [*stages] * SLICES:
            with stage.alone(one, stages):
                # What it put off while it was paused is not part of a turn.
                await asyncio.gather(*(_play(solo, 1) for solo in players[one]))
                async with one.counted(spent[one]):
                    began = time.perf_counter()
                    await asyncio.gather(*(_play(solo, turns) for solo in players[one]))
                    elapsed[one] += time.perf_counter() - began
        for one, seconds in spent.items():
            each = [
                1000 * s / (tables * turns * SLICES) for s in (*(seconds[p] for p in PARTS), seconds.total())
            ]
            figures = (
                *each,
                seconds.total() / spent[stages[0]].total(),
                1000 * elapsed[one] / (turns * SLICES),
            )
            rows.append([f"{slug}, {one.name}", *(f"{figure:.2f}" for figure in figures)])
    return rows


async def _sit_down(one: Stage, slug: str, turns: int) -> Solo:
    solo = Solo(await one.guest(), slug, LEVEL_9, waits=one.name == OURS)
    await _play(solo, WARM_UP_TURNS)
    for _ in range(1 + turns // TURNS_IN_A_GAME[slug]):
        await solo.add_game()
    return solo


async def _play(solo: Solo, turns: int) -> None:
    for _ in range(turns):
        await solo.turn()
