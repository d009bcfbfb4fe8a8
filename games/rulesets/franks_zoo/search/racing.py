"""Choosing between moves by playouts. A move drops out as soon as it is clearly behind."""

import numpy as np

from games.rulesets.franks_zoo.search.bits import PASS
from games.rulesets.franks_zoo.search.position import Position

_MOST_RUNNERS = 6
_HOPELESS = 2.5
_HEAD_START = 16.0
"""A point of the network's score is worth this many won playouts."""
_CLEARLY = 2.2
_DEALS_A_LAP = 64
_MOST_DEALS = 4096


def shortlist(scores: np.ndarray) -> np.ndarray:
    """The places of the moves that deserve playouts, best first."""
    best = np.argsort(-scores, kind="stable")[:_MOST_RUNNERS]
    return best[scores[best] > scores[best[0]] - _HOPELESS]


def race(position: Position, moves: np.ndarray, scores: np.ndarray, liking: np.ndarray, work: int) -> int:
    """The winning move. `liking` is the share of playouts that a move may lose for being to one's taste.

    When every move wins, or none does, the scores decide, so a game that is settled is still played sensibly.
    """
    won = np.zeros((0, len(moves)), np.bool_)
    while True:
        won = np.concatenate([won, position.try_out(moves, _DEALS_A_LAP)])
        points = won.sum(axis=0) + _HEAD_START * scores + len(won) * liking
        if not won.any():
            points[moves == PASS] = points.min() - 1  # Whoever cannot win still makes the others work for it.
        leader = points.argmax()
        # Only a deal that one of two moves wins, and the other loses, says anything about them.
        doubt = np.sqrt((won != won[:, leader, None]).sum(axis=0) + 4)
        running = points[leader] - points < _CLEARLY * doubt
        if running.sum() == 1 or position.work >= work or len(won) >= _MOST_DEALS:
            return int(moves[leader])
        moves, scores, liking, won = moves[running], scores[running], liking[running], won[:, running]
