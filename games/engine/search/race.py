"""Choosing among moves by playing the same sampled deals out after each. One that is clearly behind drops out."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from games.engine.search.jit import Array

T = TypeVar("T")


def runners_among(scores: Array, *, most: int, hopeless: float) -> Array:
    """The places of the moves that deserve playouts, best first."""
    best = np.argsort(-scores, kind="stable")[:most]
    return best[scores[best] > scores[best[0]] - hopeless]


def race(
    runners: int,
    *,
    lap: Callable[[Array], Array],
    points: Callable[[Array, Array], Array],
    doubt: Callable[[Array], Array],
    is_over: Callable[[int], bool],
) -> int:
    """The winner's number. Results have a row for each deal and a column for each runner that is left.

    `lap(running)` gives more results, and `points(results, running)` the standing. `doubt(differences)` says how
    far each may be behind the leader by luck alone. `is_over(deals)` ends the race when the budget is spent.
    """
    running, results = np.arange(runners), np.empty((0, runners))
    while True:
        results = np.vstack([results, lap(running)])
        standing = points(results, running)
        leader = standing.argmax()
        stays = standing[leader] - standing < doubt(results - results[:, [leader]])
        stays[leader] = True
        if stays.sum() == 1 or is_over(len(results)):
            return int(running[leader])
        running, results = running[stays], results[:, stays]


def with_a_better(
    moves: list[T],
    *,
    tried: Callable[[list[T], int], Array],
    doubt: Callable[[Array], Array],
    to_suspect: int,
    to_confirm: int,
) -> tuple[list[T], Array]:
    """The first move, and a rival only if it is clearly better on fresh deals too. Each has its mean result."""

    def leads(results: Array) -> Array:
        """Over the first, as a share of what luck could explain."""
        gains = results - results[:, :1]
        return gains.sum(axis=0) / doubt(gains)

    results = tried(moves, to_suspect)
    if leads(results).max() > 1 / 3:
        moves = [moves[0], moves[leads(results).argmax()]]
        results = tried(moves, to_confirm)
        if leads(results)[1] > 1:
            return moves, results.mean(axis=0)
    return moves[:1], results[:, :1].mean(axis=0)
