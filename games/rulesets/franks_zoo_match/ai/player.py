"""The `Searcher` of the Frank's Zoo match."""

from random import Random

import numpy as np

from games.engine.characters import Character
from games.engine.values import Move, Setup
from games.rulesets.franks_zoo_match.ai import thumb
from games.rulesets.franks_zoo_match.ai.advice import rank, win_chance
from games.rulesets.franks_zoo_match.ai.certainty import sure_wins
from games.rulesets.franks_zoo_match.ai.position import Position
from games.rulesets.franks_zoo_match.ai.race import first_scores, shortlist, winner
from games.rulesets.franks_zoo_match.choices import legal_moves
from games.rulesets.franks_zoo_match.rules import FranksZooMatch
from games.rulesets.franks_zoo_match.state import MatchView, ZooMatchOptions

__all__ = ["choose", "rank", "warm_up", "win_chance"]

PLAYOUTS = {7: 0, 8: 0, 9: 0, 10: 100, 11: 300, 12: 1000}
_TASTE, _TASTE_IN_PLAYOUTS = 0.3, 0.1


def warm_up() -> None:
    rules = FranksZooMatch()
    state = rules.start(Setup(seats=4, options=ZooMatchOptions(), seed="00", dealer=3))
    position = Position(rules.observe(state, 0), Random(0))
    position.first_thoughts()
    position.try_out([None], 1)


def choose(view: MatchView, character: Character, rng: Random) -> Move:
    if character.level not in PLAYOUTS:
        return thumb.choose(view, character, rng)
    moves = legal_moves(view)
    if len(moves) == 1:
        return moves[0]
    moves = sure_wins(view, moves) or moves
    position, playouts = Position(view, rng), PLAYOUTS[character.level]
    taste = -character.hoarding * np.array([*map(thumb.is_big, moves)])
    scores = first_scores(view, position, moves) + _TASTE * taste
    best = shortlist(scores)
    if len(best) == 1 or not playouts:
        return moves[best[0]]
    return winner(
        position, [moves[place] for place in best], scores[best], _TASTE_IN_PLAYOUTS * taste[best], playouts
    )
