"""Bidding as people do, up to a limit that comes from a count of the hand."""

from games.engine.values import Move, Pass
from games.rulesets.kentucky_discard import bids
from games.rulesets.kentucky_discard.ai.bidders import USUAL_STRENGTH, usual_excess
from games.rulesets.kentucky_discard.ai.core.strength import best_strength
from games.rulesets.kentucky_discard.ai.position import Position
from games.rulesets.kentucky_discard.ai.thumb.auction import passing_loses
from games.rulesets.kentucky_discard.moves import Bid

# In points of a 120-point deal. Better card play is worth a higher bid.
_USUAL_LIMIT, _FOR_INSIGHT, _EACH_STRENGTH = 80, 10, 0.8
_NEST_UNSEEN, _NO_COUNTERS_IN_NEST = 5, 3


def call(position: Position, shift: float, insight: float) -> Move:
    """Raise by the least, and never over a partner."""
    board, options = position.view.board, position.view.options
    strength = best_strength(position.terms, position.hand) - USUAL_STRENGTH - usual_excess(options)
    limit = _USUAL_LIMIT + _FOR_INSIGHT * insight + _EACH_STRENGTH * strength + shift
    limit -= _NEST_UNSEEN * options.trump_before_nest + _NO_COUNTERS_IN_NEST * (not options.counters_in_nest)
    amount = bids.open_bids(board, options)[0]
    is_partners = board.bid is not None and not position.is_defending
    wanted = not is_partners and amount <= limit * options.deal_points / 120
    return (
        Bid(amount) if wanted or passing_loses(position.view) or not bids.may_pass(board, options) else Pass()
    )
