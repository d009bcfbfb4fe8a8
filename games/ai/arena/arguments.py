"""The command line of `cardpost arena`."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from games.ai.arena.contest import Contest
from games.ai.arena.table import ArenaError
from games.ai.cores import cores
from games.catalog import CATALOG
from games.engine.parser import BadInput, read_options, spelling
from games.engine.rules import AnyRules
from games.engine.values import Value

MOST_GAMES = 1_000_000
MOST_JOBS = 256

_PLAYER = (
    "a character's slug, `random`, `thumb` (the plain rule of thumb), "
    "or a Python file with a function choose(game)"
)


class UsageError(ArenaError):
    """The command line cannot be understood."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see --help)")


def parser() -> argparse.ArgumentParser:
    parser = Parser(prog="cardpost arena", description="Play A against B, each deal from every side.")
    add = parser.add_argument
    add("type", metavar="TYPE", help=" or ".join(CATALOG))
    add("a", metavar="A", help=f"the player measured: {_PLAYER}")
    add("b", metavar="B", help="its opponents, named in the same way")
    add("--games", metavar="N", type=count(MOST_GAMES), default=200, help="games to play (default: 200)")
    add("--seed", metavar="S", type=int, default=0, help="the same seed plays the same games (default: 0)")
    add("--json", action="store_true", help="print the result as JSON")
    add("--players", metavar="N", type=int, help="seats at the table (default: 4)")
    add("--preset", metavar="NAME", help="a named set of house rules, which --option overrules")
    add("--option", metavar="NAME=VALUE", action="append", default=[], help="a house rule; may be repeated")
    add("--jobs", metavar="N", type=count(MOST_JOBS), default=cores(), help="processes (default: every core)")
    return parser


def contest_from(arguments: argparse.Namespace) -> Contest:
    rules = rules_named(arguments.type)
    return Contest(
        type=rules.slug,
        a=arguments.a,
        b=arguments.b,
        seats=_seats(rules, arguments.players),
        options=_options(rules, arguments.option, arguments.preset),
        seed=arguments.seed,
    )


def count(most: int, least: int = 1) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 20 and least <= int(digits) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most:,}")
        return int(digits)

    return read


def rules_named(name: str) -> AnyRules:
    for slug, game in CATALOG.items():
        if spelling(slug) == spelling(name):
            return game.rules
    raise UsageError(f"There is no game called {name!r}. Choose from: {', '.join(CATALOG)}.")


def _seats(rules: AnyRules, players: int | None) -> int:
    if players is None:
        return rules.default_seats
    if players not in rules.seat_counts:
        raise UsageError(
            f"--players for {rules.slug} must be one of: {', '.join(map(str, rules.seat_counts))}."
        )
    return players


def _options(rules: AnyRules, pairs: list[str], preset: str | None) -> Value:
    given = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"--option takes NAME=VALUE, not {pair!r}.")
        given[name.strip().lower().replace("-", "_")] = value
    try:
        return read_options(rules, given, pointer="", preset=preset)
    except BadInput as error:
        flag = (
            "--preset"
            if error.pointer == "/preset" and "preset" not in given
            else f"--option {error.pointer[1:]}"
        )
        raise UsageError(f"{flag}: {error.why}") from error
