"""Chances for hints and reviews. A review asks about every position of a game, so it gets fewer playouts."""

from collections.abc import Mapping
from random import Random

import numpy as np

from games.engine.players import Judged
from games.engine.search.race import with_a_better
from games.engine.values import Move
from games.rulesets.franks_zoo.ai import VERSIONS
from games.rulesets.franks_zoo.ai.bits import unpack_move
from games.rulesets.franks_zoo.ai.certainty import sure_wins
from games.rulesets.franks_zoo.ai.playouts import UNDECIDED
from games.rulesets.franks_zoo.ai.position import Position
from games.rulesets.franks_zoo.ai.race import doubt, shortlist
from games.rulesets.franks_zoo.cards import JOKER
from games.rulesets.franks_zoo.values import ZooView

_DEALS_FOR_A_HINT, _DEALS_FOR_A_POOR_MOVE = 2000, 400
_DEALS_FOR_A_CHANCE = 200
_DEALS_TO_SUSPECT, _DEALS_TO_CONFIRM = 96, 600
_RIVALS = 3
_DEALS_A_CHAIN = 500


def rank(view: ZooView, rng: Random, also: Move | None = None) -> list[Judged]:
    if view.seat is None or view.seat != view.turn:
        return []
    position = Position(view)
    moves, scores = position.first_thoughts()
    is_sure = sure_wins(position, moves)
    if also is None:
        chances = np.where(is_sure, 1, _all_chances(view, moves, scores, rng))
    else:
        made = [unpack_move(move) for move in moves.tolist()].index(also)
        rivals = (
            shortlist(np.where(is_sure, scores, -np.inf))[:1]
            if is_sure.any()
            else shortlist(scores)[:_RIVALS]
        )
        places, chances = with_a_better(
            [*dict.fromkeys([made, *rivals.tolist()])],
            tried=lambda some, deals: (_playouts(view, moves[some], deals, rng) | is_sure[some]).astype(int),
            doubt=doubt,
            to_suspect=_DEALS_TO_SUSPECT,
            to_confirm=_DEALS_TO_CONFIRM,
        )
        moves, scores, is_sure = moves[places], -np.arange(len(places)), is_sure[places]
    shown = calibrated(chances).round(4).tolist()
    return [Judged(unpack_move(int(moves[n])), shown[n]) for n in np.lexsort((-scores, ~is_sure, -chances))]


def win_chance(view: ZooView, rng: Random) -> float:
    if view.seat is None:
        return 1 / len(view.counts)
    return float(calibrated(np.array(share_of_playouts(view, rng))))


def share_of_playouts(view: ZooView, rng: Random) -> float:
    if view.turn is None or view.hand == (JOKER,):
        return float(not view.hand)
    return float(_playouts(view, np.array([UNDECIDED]), _DEALS_FOR_A_CHANCE, rng).mean())


def calibrated(shares: np.ndarray, constants: Mapping[str, float] = VERSIONS[-1].constants) -> np.ndarray:
    """Playouts flatter the viewer, who plays them well against guesses at the others. 0 and 1 stay as they are."""
    won = np.exp(constants["offset"]) * shares ** constants["slope"]
    return won / (won + (1 - shares) ** constants["slope"])


def _all_chances(view: ZooView, moves: np.ndarray, scores: np.ndarray, rng: Random) -> np.ndarray:
    likely = np.isin(np.arange(len(moves)), shortlist(scores))
    chances = np.zeros(len(moves))
    chances[likely] = _playouts(view, moves[likely], _DEALS_FOR_A_HINT, rng).mean(axis=0)
    if not likely.all():
        rough = _playouts(view, moves[~likely], _DEALS_FOR_A_POOR_MOVE, rng).mean(axis=0)
        # Among so many rough figures, one would come out on top by luck.
        chances[~likely] = rough.clip(max=chances.max())
    return chances


def _playouts(view: ZooView, moves: np.ndarray, deals: int, rng: Random) -> np.ndarray:
    """Many deals come from several fresh guesses, in case one is caught in a wrong idea of the hands."""
    won, chains = [], -(-deals // _DEALS_A_CHAIN)
    for _ in range(chains):
        position = Position(view)
        position.guess_hands(rng)
        won.append(position.try_out(moves, deals // chains))
    return np.concatenate(won)
