"""The searcher, which must be loaded before any of its parts is imported."""

from functools import cache
from importlib import import_module

from games.rulesets.franks_zoo_match import GAME
from tests.support.searchers import searcher_of


@cache
def searcher():
    return searcher_of(GAME)


def part(name):
    return import_module(f"{searcher().__package__}.{name}")
