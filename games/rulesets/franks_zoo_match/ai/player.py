"""The `Searcher` of the Frank's Zoo match."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.engine.characters import Character
from games.engine.values import Move, Setup
from games.rulesets.franks_zoo.ai.taste import are_big_and_early
from games.rulesets.franks_zoo_match.ai import thumb
from games.rulesets.franks_zoo_match.ai.advice import rank, win_chance
from games.rulesets.franks_zoo_match.ai.certainty import sure_wins
from games.rulesets.franks_zoo_match.ai.position import Position
from games.rulesets.franks_zoo_match.ai.race import first_scores, shortlist, winner
from games.rulesets.franks_zoo_match.choices import legal_moves
from games.rulesets.franks_zoo_match.rules import FranksZooMatch
from games.rulesets.franks_zoo_match.state import MatchView, ZooMatchOptions

__all__ = ["choose", "rank", "warm_up", "win_chance"]


class Skill(NamedTuple):
    blur: float = 0
    """The error in its judgement of each move."""
    playouts: int = 0
    """The most that it spends on a move."""


SKILLS = {
    7: Skill(blur=0.8),
    8: Skill(blur=0.55),
    9: Skill(blur=0.3),
    10: Skill(),
    11: Skill(playouts=150),
    12: Skill(playouts=800),
}
"""The lower levels play by rule of thumb, as Acorn always must: the rating scale hangs on its strength."""
_TASTE, _TASTE_IN_PLAYOUTS = 0.3, 0.1
"""What a leaning adds to a big set's first score, and to each of its playouts."""


def warm_up() -> None:
    rules = FranksZooMatch()
    state = rules.start(Setup(seats=4, options=ZooMatchOptions(), seed="00", dealer=3))
    position = Position(rules.observe(state, 0), Random(0))
    position.first_thoughts()
    position.try_out([None], 1)


def choose(view: MatchView, character: Character, rng: Random) -> Move:
    if not (skill := SKILLS.get(character.level)):
        return thumb.choose(view, character, rng)
    moves = legal_moves(view)
    if len(moves) == 1:
        return moves[0]
    moves, position = sure_wins(view, moves) or moves, Position(view, rng)
    taste = -character.hoarding * np.array(are_big_and_early(view.hand, moves))
    errors = np.array([rng.gauss(0, skill.blur) for _ in moves])
    scores = first_scores(view, position, moves) + (_TASTE + skill.blur / 2) * taste + errors
    best = shortlist(scores)
    if len(best) == 1 or not skill.playouts:
        return moves[best[0]]
    runners, liking = [moves[place] for place in best], _TASTE_IN_PLAYOUTS * taste[best]
    return winner(position, runners, scores[best], liking, skill.playouts)
