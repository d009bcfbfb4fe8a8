"""Which moves are worth playouts, and how they are compared."""

import numpy as np

from games.engine.search.race import race, runners_among
from games.rulesets.franks_zoo.ai.bits import PASS
from games.rulesets.franks_zoo.ai.position import Position

_MOST_RUNNERS = 6
_HOPELESS = 2.5
_HEAD_START = 20.0
"""A point of the network's score is worth this many won playouts."""
_CLEARLY = 2.2
_ALIKE = 1.6
"""The deals of one chain are alike, so luck explains this much more in a race."""
_DEALS_A_LAP = 64
_MOST_DEALS = 4096


def shortlist(scores: np.ndarray) -> np.ndarray:
    return runners_among(scores, most=_MOST_RUNNERS, hopeless=_HOPELESS)


def winner(position: Position, moves: np.ndarray, scores: np.ndarray, liking: np.ndarray, work: float) -> int:
    """The winning move. `liking` is the share of playouts that a move may lose for being to one's taste.

    When every move wins, or none does, the scores decide, so a game that is settled is still played sensibly.
    """

    def points(won: np.ndarray, running: np.ndarray) -> np.ndarray:
        points = won.sum(axis=0) + _HEAD_START * scores[running] + len(won) * liking[running]
        # Whoever cannot win still makes the others work.
        if not won.any():
            points[moves[running] == PASS] = points.min() - 1
        return points

    best = race(
        len(moves),
        lap=lambda running: position.try_out(moves[running], _DEALS_A_LAP),
        points=points,
        doubt=lambda differences: _ALIKE * doubt(differences),
        is_over=lambda deals: position.work >= work or deals >= _MOST_DEALS,
    )
    return int(moves[best])


def doubt(differences: np.ndarray) -> np.ndarray:
    """In won playouts. Only a deal that one of two moves wins, and the other loses, says anything about them."""
    return _CLEARLY * np.sqrt(abs(differences).sum(axis=0) + 4)
