"""Cards and nests, compared by what they do to the chance of the match."""

from typing import NamedTuple

import numpy as np

from games.engine.search.jit import Array
from games.engine.search.race import race
from games.engine.values import Move
from games.rulesets.kentucky_discard.ai.position import DEALS_A_ROUND, Position, Start

_DOUBT = 3
"""A move drops out when it is this many standard errors behind. Deals of one chain are alike, so it is wide."""
_TRIFLE = 1.25
"""In points. A move that could be better by no more than this drops out too."""
_LEAST_SPREAD = 60
"""In points, on one deal more: a rare disaster may not have come up yet."""


class Option(NamedTuple):
    move: Move
    start: Start
    liking: float
    """In points: instinct and habit, which settle whatever the search cannot tell apart."""


def winner(position: Position, options: list[Option], rounds: int) -> Move:
    liking = np.array([option.liking for option in options])
    if not rounds or len(options) == 1:
        return options[liking.argmax()].move

    def lap(running: Array) -> Array:
        takes = position.takes(position.deals(), position.table, [options[n].start for n in running])
        return position.stakes.worth[position.is_defending, position.table.bid, takes]

    best = race(
        len(options),
        lap=lap,
        points=lambda worth, running: worth.mean(axis=0) + liking[running],
        doubt=lambda differences: _DOUBT * _errors(differences) - _TRIFLE,
        is_over=lambda deals: deals >= rounds * DEALS_A_ROUND,
    )
    return options[best].move


def chances(position: Position, starts: list[Start], rounds: int) -> Array:
    """Of winning the match, after each start."""
    takes = position.takes(position.deals(rounds), position.table, starts)
    return position.stakes.chances[position.is_defending, position.table.bid, takes].mean(axis=0)


def _errors(differences: Array) -> Array:
    deals = len(differences)
    return np.sqrt(differences.var(axis=0) / deals + (_LEAST_SPREAD / deals) ** 2)
