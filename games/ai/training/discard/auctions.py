"""What the bidder learns from. A deal is played out once with each seat as bidder, and that prices every call."""

import numpy as np

from games.ai.training.discard.deals import seat_bidders, shuffle
from games.ai.training.discard.gradients import push_calls, softmax
from games.engine.search.dice import roll
from games.engine.search.jit import Array, entry_with_arrays, inner
from games.rulesets.kentucky_discard.ai.calls import USUAL_BID
from games.rulesets.kentucky_discard.ai.core.auction import (
    JUMP,
    NOBODY,
    Bidding,
    after_call,
    amount_of,
    first_call,
    kinds_allowed,
)
from games.rulesets.kentucky_discard.ai.core.bidder import NO_LIMIT, finish, next_call, score_calls
from games.rulesets.kentucky_discard.ai.core.layout import DEAL_SIZE, Terms
from games.rulesets.kentucky_discard.ai.core.network import EXPERT
from games.rulesets.kentucky_discard.ai.core.playouts import UNSETTLED, declare
from games.rulesets.kentucky_discard.ai.core.policy import play_out
from games.rulesets.kentucky_discard.ai.core.tricks import opening

_AUCTIONS_A_DEAL = 3


@inner
def _worth_to(seat: int, end: Bidding, takes: Array, worth: Array) -> float:
    if end.holder == NOBODY:
        return 0.0
    return worth[end.holder & 1, end.bid, takes[end.holder]] * (1 - 2 * (seat & 1))


@entry_with_arrays
def practise_calls(
    nets: Array,
    exact: Array,
    gradient: Array,
    terms: Terms,
    match: tuple[int, float],
    worth: Array,
    deals: int,
    heat: float,
    luck: int,
) -> None:
    """Add the policy gradient of `worth`, which is seat 0's. `match` is the standings and a usual hand's count."""
    dealt, deal, takes = np.empty(DEAL_SIZE, np.int64), np.empty(DEAL_SIZE, np.int64), np.empty(4, np.int64)
    scores, slopes, gains, limits = np.empty(64), np.empty(64), np.empty(64), np.empty((4, 2), np.int64)
    for _ in range(deals):
        luck = roll(luck)
        shuffle(terms, luck + 9, dealt)
        dealer = luck >> 58 & 3
        for seat in range(4):
            table = opening(terms, dealer, seat, round(USUAL_BID * terms.deal_points), 0)
            declare(nets, terms, table, dealt, UNSETTLED, UNSETTLED, luck, deal, scores)
            takes[seat] = play_out(nets, terms, table, deal, luck, scores)
        for _ in range(_AUCTIONS_A_DEAL):
            luck, bidding = roll(luck), first_call(dealer, match[0])
            seat_bidders(terms, match[1], luck + 9999, dealt, limits)
            while bidding.turn != NOBODY:
                seat, allowed, mean = bidding.turn, kinds_allowed(terms, bidding), 0.0
                if limits[seat, 0] == NO_LIMIT:
                    score_calls(nets[EXPERT], terms, bidding, dealt[seat], gains)
                    softmax(allowed, gains, slopes)
                    for kind in range(JUMP + 1):
                        if allowed >> kind & 1:
                            begun = after_call(terms, bidding, amount_of(terms, bidding, kind))
                            end = finish(nets, terms, begun, dealt, limits, luck, scores)
                            gains[kind] = _worth_to(seat, end, takes, worth) - heat * gains[kind]
                            mean += slopes[kind] * gains[kind]
                    for kind in range(JUMP + 1):
                        slopes[kind] *= gains[kind] - mean
                    push_calls(exact, gradient, terms, bidding, dealt[seat], slopes)
                bidding = after_call(
                    terms, bidding, next_call(nets, terms, bidding, dealt, limits, luck, scores)
                )
