"""Kentucky Discard: the searcher's own expert network with no search, bidding as `thumb` does but 10 lower."""

from random import Random

from discard_viewing import entrant

from games import searchers
from games.rulesets.kentucky_discard import GAME
from games.rulesets.kentucky_discard.rule_of_thumb import sound_move

searchers.wait_for(GAME)


def _move(view):
    from games.rulesets.kentucky_discard.search.choosing import by_instinct

    if view.board.phase == "bidding":
        return sound_move(view, bid_shift=-10)
    return by_instinct(view, Random(0))


choose = entrant(_move)
