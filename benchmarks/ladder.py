"""Play each character against Acorn, and against the level two below."""

import argparse
from pathlib import Path

from benchmarks.ladder_chart import chart
from games.ai.arena.contest import Contest
from games.ai.arena.processes import playing
from games.ai.arena.results import Result, sum_up
from games.ai.cores import cores
from games.catalog import CATALOG
from games.engine.characters import CHARACTERS, LAST_UNTRAINED

STEP = 2
TOP_FROM = 11


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ladder", description=__doc__)
    parser.add_argument("type", choices=CATALOG)
    parser.add_argument("--games", type=int, default=800, help="for each figure")
    parser.add_argument(
        "--top-games", type=int, default=400, help=f"the same from level {TOP_FROM}, which is slow"
    )
    parser.add_argument("--levels", type=int, nargs="+", choices=range(1, 13), default=range(1, 13))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--chart", type=Path, help="draw the ladder into this SVG file")
    arguments, rungs = parser.parse_args(), {}
    print(
        f"| Level | Character | Against {LAST_UNTRAINED.name} | Against {STEP} levels below | ms a decision |"
    )
    print("|---|---|---|---|---|")
    for character in (CHARACTERS[level - 1] for level in arguments.levels):
        result = _measure(arguments, character, LAST_UNTRAINED)
        below = CHARACTERS[character.level - 1 - STEP] if character.level > STEP else None
        step = below and (result if below == LAST_UNTRAINED else _measure(arguments, character, below))
        cells = (character.level, character.name, _cell(result), _cell(step), f"{result.ms_per_decision:.1f}")
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        rungs[character] = (result.win_rate, *result.interval)
    if arguments.chart:
        arguments.chart.write_text(chart(arguments.type, rungs))


def _measure(arguments, a, b) -> Result:
    rules = CATALOG[arguments.type].rules
    contest = Contest(rules.slug, a.slug, b.slug, rules.default_seats, rules.options_type(), arguments.seed)
    games = arguments.top_games if a.level >= TOP_FROM else arguments.games
    with playing(contest, games=games, jobs=arguments.jobs) as played:
        return sum_up(list(played))


def _cell(result: Result | None) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(result.win_rate, *result.interval) if result else ""


if __name__ == "__main__":
    main()
