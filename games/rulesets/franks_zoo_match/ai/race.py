"""Which moves are worth playouts, and how they are compared."""

from collections.abc import Sequence

import numpy as np

from games.engine.search.jit import Array
from games.engine.search.race import race, runners_among
from games.engine.values import Move, Play
from games.rulesets.franks_zoo_match.ai import thumb
from games.rulesets.franks_zoo_match.ai.outlook import Outlook
from games.rulesets.franks_zoo_match.ai.position import Position, pack_move
from games.rulesets.franks_zoo_match.state import MatchView

_MOST_RUNNERS = 6
_HOPELESS = 1.5
_BY_THUMB = 0.05
_HEAD_START = 8.0
"""A point of a move's first score is worth this many playouts that it wins by the usual margin."""
_CLEARLY = 2.2
_LAPS = 10


def first_scores(view: MatchView, position: Position, moves: Sequence[Move]) -> Array:
    """The policy's for a set or a pass. The rule of thumb tells gifts, helps and requests apart."""
    outlook = Outlook(view)
    scores = -np.array([thumb.cost(view, outlook, move) for move in moves])
    if view.board.givers or view.board.asked:
        return scores
    policy = position.first_thoughts()
    own = [policy[pack_move(move) if isinstance(move, Play) else 0] for move in moves]
    return _BY_THUMB * scores + own


def shortlist(scores: Array) -> Array:
    return runners_among(scores, most=_MOST_RUNNERS, hopeless=_HOPELESS)


def winner(position: Position, moves: Sequence[Move], scores: Array, liking: Array, playouts: int) -> Move:
    """`liking` is what a move may lose in each playout for being to one's taste, in usual margins."""
    layouts, spent = -(-playouts // _LAPS // len(moves)), 0

    def lap(running: Array) -> Array:
        nonlocal spent
        spent += layouts * len(running)
        return position.chances([moves[place] for place in running], layouts)

    def points(chances: Array, running: Array) -> Array:
        return chances.sum(axis=0) + _margin(chances) * (
            _HEAD_START * scores[running] + len(chances) * liking[running]
        )

    return moves[race(len(moves), lap=lap, points=points, doubt=doubt, is_over=lambda _: spent >= playouts)]


def doubt(differences: Array) -> Array:
    """How far luck alone could put each column's sum from zero."""
    return _CLEARLY * np.sqrt((differences**2).sum(axis=0) + 4 * _margin(differences) ** 2)


def _margin(chances: Array) -> float:
    """How far two moves' results usually differ. It is never zero, so a settled match is still played sensibly."""
    return float(2 * np.sqrt(chances.var(axis=1).mean())) + 1e-4
