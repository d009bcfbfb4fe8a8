"""Random deals, and the players who sit down to them."""

from games.engine.search.bits import count
from games.engine.search.dice import LOGISTIC, any_of, fraction, roll
from games.engine.search.jit import Array, inner
from games.rulesets.kentucky_discard.ai.core.bidder import NO_LIMIT
from games.rulesets.kentucky_discard.ai.core.layout import NEST, PLAIN_SEATS, Terms
from games.rulesets.kentucky_discard.ai.core.strength import best_strength

_COUNTING_OPPONENTS, _PLAIN_OPPONENTS, _COUNTING_PARTNER = 0.45, 0.3, 0.2
"""The shares of deals at which they bid by a count of the hand, or play their cards plainly too."""
_SHYEST, _BOLDEST, _EACH_STRENGTH, _WHIM = 0.57, 0.8, 0.0067, 0.03
"""As shares of the deal's points."""


@inner
def shuffle(terms: Terms, luck: int, dealt: Array) -> None:
    cards = terms.pack
    for seat in range(4):
        dealt[seat] = 0
        for _ in range((count(terms.pack) - terms.nest_size) // 4):
            luck = roll(luck)
            card = 1 << any_of(cards, luck)
            dealt[seat], cards = dealt[seat] | card, cards ^ card
    dealt[NEST], dealt[PLAIN_SEATS] = cards, 10 * (fraction(roll(luck)) < _PLAIN_OPPONENTS)


@inner
def seat_bidders(terms: Terms, usual_strength: float, luck: int, dealt: Array, limits: Array) -> None:
    """Seat 0 always bids by the network."""
    share = (_COUNTING_OPPONENTS - _PLAIN_OPPONENTS) / (1 - _PLAIN_OPPONENTS)
    counting = dealt[PLAIN_SEATS] | 10 * (fraction(roll(luck + 1)) < share)
    counting |= 4 * (fraction(roll(luck + 2)) < _COUNTING_PARTNER)
    for seat in range(4):
        usual = _SHYEST + (_BOLDEST - _SHYEST) * fraction(roll(luck + 3 + (seat & 1)))
        usual += _EACH_STRENGTH * (best_strength(terms, dealt[seat]) - usual_strength)
        limit = int(terms.deal_points * (usual + _WHIM * LOGISTIC[roll(luck + 5 + seat) & 255]))
        limits[seat, 0], limits[seat, 1] = limit if counting >> seat & 1 else NO_LIMIT, 0
