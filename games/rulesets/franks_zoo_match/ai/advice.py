"""Chances for hints and reviews. A review asks about every position of a match, so it gets fewer playouts."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.engine.players import Judged
from games.engine.search.race import with_a_better
from games.engine.values import Move
from games.rulesets.franks_zoo_match.ai.certainty import sure_wins
from games.rulesets.franks_zoo_match.ai.position import Position
from games.rulesets.franks_zoo_match.ai.race import doubt, first_scores, shortlist
from games.rulesets.franks_zoo_match.choices import legal_moves
from games.rulesets.franks_zoo_match.state import MatchView

_LAYOUTS_FOR_A_HINT, _LAYOUTS_FOR_A_POOR_MOVE = 1000, 100
_LAYOUTS_FOR_A_CHANCE = 128
_LAYOUTS_TO_SUSPECT, _LAYOUTS_TO_CONFIRM = 64, 400
_RIVALS = 3


def rank(view: MatchView, rng: Random, also: Move | None = None) -> list[Judged]:
    if not (legal := legal_moves(view)):
        return []
    position, sure = Position(view, rng), sure_wins(view, legal)
    scores = first_scores(view, position, legal)
    likely = sure or [legal[place] for place in shortlist(scores)]

    def tried(moves: Sequence[Move], layouts: int) -> np.ndarray:
        return np.where([move in sure for move in moves], 1, position.chances(moves, layouts))

    if also is not None:
        moves = [*dict.fromkeys([also, *likely[:_RIVALS]])]
        moves, means = with_a_better(
            moves, tried=tried, doubt=doubt, to_suspect=_LAYOUTS_TO_SUSPECT, to_confirm=_LAYOUTS_TO_CONFIRM
        )
        return _judged(moves, means)
    means = tried(likely, _LAYOUTS_FOR_A_HINT).mean(axis=0)
    if poor := [move for move in legal if move not in likely]:
        # Among so many rough figures, one would come out on top by luck.
        means = np.append(means, tried(poor, _LAYOUTS_FOR_A_POOR_MOVE).mean(axis=0).clip(max=means.max()))
    return _judged(likely + poor, means)


def win_chance(view: MatchView, rng: Random) -> float:
    if view.seat is None:
        return 1 / len(view.counts)
    if view.turn is None:
        return float(view.sheet[-1].scores[view.seat] == max(view.sheet[-1].scores))
    return float(Position(view, rng).chances([None], _LAYOUTS_FOR_A_CHANCE).mean())


def _judged(moves: Sequence[Move], means: np.ndarray) -> list[Judged]:
    shown = means.round(4).tolist()
    return [Judged(moves[place], shown[place]) for place in np.argsort(-means, kind="stable")]
