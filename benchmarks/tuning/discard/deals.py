"""Random deals with a contract, under random house rules."""

import numpy as np

from games.rulesets.kentucky_discard.options import DiscardOptions
from games.rulesets.kentucky_discard.search.core.bits import count, inner
from games.rulesets.kentucky_discard.search.core.dice import LOGISTIC, any_of, below, roll
from games.rulesets.kentucky_discard.search.core.layout import NEST
from games.rulesets.kentucky_discard.search.core.strength import best_strength
from games.rulesets.kentucky_discard.search.core.tricks import opening
from games.rulesets.kentucky_discard.search.masks import terms_for


def some_terms(rng: np.random.Generator):
    """Half the time the tournament game."""
    if rng.random() < 0.5:
        return terms_for(DiscardOptions())
    options = DiscardOptions(
        ones_high=rng.random() < 0.4,
        bird=str(rng.choice(["high", "low", "ten-and-a-half"])),
        first_lead=str(rng.choice(["left-of-dealer", "bidder", "left-of-bidder"])),
        counters_in_nest=rng.random() < 0.7,
        trump_before_nest=rng.random() < 0.3,
        last_trick_bonus=20 * (rng.random() < 0.3),
    )
    return terms_for(options)


@inner
def shuffle(terms, luck, dealt):
    cards = terms.pack
    for seat in range(4):
        dealt[seat] = 0
        for _ in range(count(terms.pack) // 4 - 1):
            luck = roll(luck)
            card = 1 << any_of(cards, luck)
            dealt[seat], cards = dealt[seat] | card, cards ^ card
    dealt[NEST] = cards


@inner
def contract(terms, luck, dealt):
    """The opening table. A good hand tends to win the auction, at a bid that may be timid or rash."""
    bidder, top = 0, -1e9
    for seat in range(4):
        keenness = best_strength(terms, dealt[seat]) + 5 * LOGISTIC[roll(luck + seat) & 255]
        if keenness > top:
            bidder, top = seat, keenness
    luck = roll(luck + 4)
    reach = (terms.deal_points - terms.lowest_bid) * 4 // 10 + 1
    return opening(
        terms, luck >> 58 & 3, bidder, terms.lowest_bid + below(reach, luck) + below(reach, luck >> 24)
    )
