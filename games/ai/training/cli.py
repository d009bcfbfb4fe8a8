"""`cardpost train`: the result goes to standard output, and everything else to standard error."""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.ai.arena.arguments import MOST_GAMES, MOST_JOBS, Parser, UsageError, count, rules_named
from games.ai.arena.processes import process_pool
from games.ai.arena.table import ArenaError
from games.ai.compiler import CompileError
from games.ai.cores import cores
from games.ai.training import checkpoints, release
from games.ai.training.checkpoints import Plan, TrainingError
from games.ai.training.coach import COACHES, coach_of
from games.ai.training.run import Run
from games.engine.search.weights import BadWeights

MOST_ROUNDS = 10_000
_SIZES = {
    "games": (200, "of self-play in a round"),
    "steps": (12_000, "of training in a round"),
    "gate_games": (400, "in the gate, and as many again in its retest"),
    "fit_games": (800, "for the chances, and for each character's rating anchor"),
}


def main(argv: Sequence[str]) -> int:
    try:
        print(_train(_parser().parse_args(argv)))
    except (ArenaError, BadWeights, BrokenProcessPool, CompileError, OSError, TrainingError) as error:
        print("cardpost train:", *str(error).split(), file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="cardpost train",
        description="Train a game's AI from its present weights. Stop at any time: the same command resumes.",
    )
    add = parser.add_argument
    add("type", metavar="TYPE", help=" or ".join(COACHES))
    add("--dir", type=Path, help="for the checkpoints and the result (default: ./training-TYPE)")
    add(
        "--rounds",
        metavar="N",
        type=count(MOST_ROUNDS, least=0),
        default=10,
        help="0 only fits (default: 10)",
    )
    for name, (default, words) in _SIZES.items():
        add(
            f"--{name.replace('_', '-')}",
            metavar="N",
            type=count(MOST_GAMES),
            help=f"{words} (default: {default})",
        )
    add("--seed", metavar="S", type=int, help="the same seed trains the same weights (default: 0)")
    add("--jobs", metavar="N", type=count(MOST_JOBS), default=cores(), help="processes (default: every core)")
    add(
        "--install",
        action="store_true",
        help="add the result to this copy of cardpost, as its AI's next version",
    )
    return parser


def _train(arguments: argparse.Namespace) -> str:
    slug = rules_named(arguments.type).slug
    if slug not in COACHES:
        raise UsageError(f"{slug} has nothing to train. Choose from: {', '.join(COACHES)}.")
    folder = (arguments.dir or Path(f"training-{slug}")).expanduser().absolute()
    plan, console = _plan(slug, arguments, checkpoints.stored_plan(folder)), Console(stderr=True)
    with checkpoints.claim(folder, plan):
        with console.status("Getting the players ready. The first run compiles the AI."):
            coach_of(slug)
        progress = Progress(
            *Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True
        )
        with process_pool(arguments.jobs) as pool, progress:
            run = Run(plan, folder, pool, progress)
            champion = run.train(arguments.rounds)
            version = run.fit(champion)
        target = release.home_of(slug) if arguments.install else folder / "result"
        version = release.write(slug, version, champion, target)
    rates = ", ".join(f"{name} {rate:.1%}" for name, rate in version.win_rates.items())
    hint = "" if arguments.install else " Run the same command with --install to use it."
    return f"Against Acorn: {rates}.\nVersion {version.number} is in {target}.{hint}"


def _plan(slug: str, arguments: argparse.Namespace, begun: Plan | None) -> Plan:
    """What is not given is as the run began."""
    defaults = {"seed": 0} | {name: default for name, (default, _) in _SIZES.items()}
    given = {name: value for name in defaults if (value := getattr(arguments, name)) is not None}
    return Plan(slug, **{name: getattr(begun, name, default) for name, default in defaults.items()} | given)
