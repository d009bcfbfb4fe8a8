"""Choosing among moves by playing the same sampled deals out after each."""

from typing import NamedTuple

import numpy as np

from games.engine.values import Move
from games.rulesets.kentucky_discard.search.core.bits import Array
from games.rulesets.kentucky_discard.search.position import Position, Start

_DOUBT = 2.5
"""A move drops out when it is this many standard errors behind. Deals of one chain are alike, so it is wide."""
_LEAST_SPREAD = 60
"""In points, on one deal more: a rare disaster may not have come up yet."""


class Option(NamedTuple):
    move: Move
    start: Start
    liking: float
    """In points: instinct and habit, which settle whatever the search cannot tell apart."""


def winner(position: Position, options: list[Option], rounds: int) -> Move:
    liking = np.array([option.liking for option in options])
    running, worth = np.arange(len(options)), np.empty((0, len(options)))
    best = int(liking.argmax())
    for _ in range(rounds):
        if len(running) == 1:
            break
        takes = position.takes(position.deals(), position.table, [options[n].start for n in running])
        worth = np.vstack([worth, position.stakes.worth[position.is_defending, position.table.bid, takes]])
        values = worth.mean(axis=0) + liking[running]
        best = running[values.argmax()]
        staying = values.max() - values <= _DOUBT * _errors(worth - worth[:, [values.argmax()]])
        running, worth = running[staying], worth[:, staying]
    return options[best].move


def chances(position: Position, starts: list[Start], rounds: int) -> Array:
    """Of winning the match, after each start."""
    takes = position.takes(position.deals(rounds), position.table, starts)
    return position.stakes.chances[position.is_defending, position.table.bid, takes].mean(axis=0)


def _errors(differences: Array) -> Array:
    deals = len(differences)
    return np.sqrt(differences.var(axis=0) / deals + (_LEAST_SPREAD / deals) ** 2)
