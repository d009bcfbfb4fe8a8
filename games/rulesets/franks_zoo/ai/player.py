"""The `Searcher` of Frank's Zoo."""

from random import Random

import numpy as np

from games.engine.characters import LAST_UNTRAINED, Character
from games.engine.values import Move, Setup
from games.rulesets.franks_zoo.ai import levels
from games.rulesets.franks_zoo.ai.advice import rank, win_chance
from games.rulesets.franks_zoo.ai.bits import unpack_move
from games.rulesets.franks_zoo.ai.certainty import sure_wins
from games.rulesets.franks_zoo.ai.networks import FIRST, NEWEST
from games.rulesets.franks_zoo.ai.position import Position
from games.rulesets.franks_zoo.ai.race import shortlist, winner
from games.rulesets.franks_zoo.ai.sampler import Weights
from games.rulesets.franks_zoo.ai.taste import are_big_and_early
from games.rulesets.franks_zoo.rules import FranksZoo
from games.rulesets.franks_zoo.values import ZooOptions, ZooView

__all__ = ["choose", "rank", "warm_up", "win_chance"]

_TASTE = 0.6
"""What a leaning adds to a big set's score, and, below, to its share of won playouts."""
_TASTE_IN_PLAYOUTS = 0.03


def warm_up() -> None:
    rules = FranksZoo()
    state = rules.start(Setup(seats=4, options=ZooOptions(), seed="00", dealer=3))
    state = rules.apply(state, rules.legal_moves(rules.observe(state, 0))[0])
    position = Position(rules.observe(state, 1))
    moves, _ = position.first_thoughts()
    position.guess_hands(Random(0))
    position.try_out(moves, 1)


def choose(view: ZooView, character: Character, rng: Random, weights: Weights = NEWEST) -> Move:
    skill = levels.SKILLS[character.level]
    position = Position(view, weights if character.level > LAST_UNTRAINED.level else FIRST)
    moves, scores = position.first_thoughts()
    if character.level >= levels.CERTAIN_FROM and (is_sure := sure_wins(position, moves)).any():
        return unpack_move(int(moves[is_sure][scores[is_sure].argmax()]))
    if skill.memory < 1:
        levels.forget(position, view, skill, rng)
        moves, scores = position.first_thoughts()
    taste = -character.hoarding * np.array(are_big_and_early(view.hand, map(unpack_move, moves.tolist())))
    scores = levels.misjudge(view, moves, scores, skill, rng) + _TASTE * taste
    best = shortlist(scores)
    if len(best) == 1 or not skill.work:
        return unpack_move(int(moves[best[0]]))
    position.guess_hands(rng)
    scores = position.second_thoughts() + _TASTE * taste
    best = shortlist(scores)
    liking = _TASTE_IN_PLAYOUTS * taste[best]
    return unpack_move(winner(position, moves[best], scores[best], liking, levels.work_for(view, skill)))
