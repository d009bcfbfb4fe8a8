"""How a network bids, and how an auction ends. It has learned what its partner's calls show, and its own."""

import numpy as np

from games.engine.search.bits import count
from games.engine.search.dice import fraction, roll
from games.engine.search.jit import Array, entry, entry_with_arrays, inlined, inner
from games.engine.search.network import layer, output
from games.rulesets.kentucky_discard.ai.core.auction import (
    JUMP,
    NOBODY,
    PASS,
    Bidding,
    after_call,
    amount_of,
    byte,
    kinds_allowed,
    least,
)
from games.rulesets.kentucky_discard.ai.core.layout import (
    EACH_COLOUR,
    PLAIN_SEATS,
    TRUMPS,
    Terms,
    fives,
    top_slot,
    turned,
)
from games.rulesets.kentucky_discard.ai.core.network import AUCTION, CALLING, EXPERT, HAND
from games.rulesets.kentucky_discard.ai.core.policy import best_scored
from games.rulesets.kentucky_discard.ai.core.strength import best_strength, best_trump

NO_LIMIT = -1
"""The seat leaves its calls to the network."""
NO_CALL = -1
"""In place of an amount, for a viewer who is not on turn."""


@inlined
def _suit(terms: Terms, cards: int) -> int:
    return min(count(cards), 7) * 8 + (cards >> top_slot(terms) - 2 & 7)


@inlined
def hand_inputs(terms: Terms, hand: int) -> tuple[int, ...]:
    """The side colours go shortest first."""
    hand, top = turned(terms, hand, best_trump(terms, hand)), EACH_COLOUR << top_slot(terms)
    a, b, c = _suit(terms, hand >> 16 & TRUMPS), _suit(terms, hand >> 32 & TRUMPS), _suit(terms, hand >> 48)
    bird = (hand & terms.bird != 0) * (1 + terms.bird_rank)
    has_red_one = hand & terms.free & ~terms.bird != 0
    pack = (count(terms.pack) > 50) * 8 + terms.ones_high * 4 + count(terms.free) + (terms.bird_rank == 2)
    return (
        _suit(terms, hand & TRUMPS),
        bird * 16 + has_red_one * 8 + min(fives(terms, hand & ~TRUMPS), 7),
        min(a, b, c),
        a + b + c - min(a, b, c) - max(a, b, c),
        max(a, b, c),
        (bird == 3) * 25 + count(hand & top) * 5 + count(hand & top >> 1),
        pack * 4 + terms.trump_before_nest * 2 + terms.counters_in_nest,
        (terms.lead_from_bidder + 1) * 8
        + (terms.last_trick_bonus > 0) * 4
        + (terms.most_tricks_bonus > 0) * 2
        + terms.dealer_must_bid,
    )


@inlined
def _level(terms: Terms, amount: int) -> int:
    """From 1, for 70 of 120 or less, to 11."""
    return max(1, (amount * 48 + terms.deal_points) // (2 * terms.deal_points) - 13)


@inlined
def _so_far(terms: Terms, bidding: Bidding, step: int) -> tuple[int, int]:
    seat = (bidding.turn + step) & 3
    last, habit, has_passed = (
        byte(bidding.last_bids, seat),
        byte(bidding.habits, seat),
        bidding.passed >> seat & 1,
    )
    return (
        (habit >> 2) * 24 + has_passed * 12 + (last > 0) * _level(terms, last),
        min(_level(terms, least(terms, bidding)), 9) * 6 + (habit & 3) * 2 + has_passed,
    )


@inlined
def auction_inputs(terms: Terms, bidding: Bidding) -> tuple[int, ...]:
    holder, team = (bidding.holder != NOBODY) * ((bidding.holder - bidding.turn) & 3), bidding.turn & 1
    return (
        _level(terms, least(terms, bidding)) * 4 + holder,
        byte(bidding.standings, 2 * team),
        byte(bidding.standings, 2 * team + 1),
        *_so_far(terms, bidding, 0),
        *_so_far(terms, bidding, 1),
        *_so_far(terms, bidding, 2),
        *_so_far(terms, bidding, 3),
    )


@entry
def score_calls(net: Array, terms: Terms, bidding: Bidding, hand: int, scores: Array) -> None:
    """Set `scores[kind]` to the logarithm of its odds."""
    cards, calls = (
        layer(net, HAND, hand_inputs(terms, hand)),
        layer(net, AUCTION, auction_inputs(terms, bidding)),
    )
    for kind in range(JUMP + 1):
        scores[kind] = output(net, CALLING + kind, cards, calls)


@inner
def next_call(
    nets: Array, terms: Terms, bidding: Bidding, deal: Array, limits: Array, luck: int, scores: Array
) -> int:
    """A seat has two limits, up to which it raises by the least: against an opponent, and over its partner."""
    seat, allowed, amount = bidding.turn, kinds_allowed(terms, bidding), least(terms, bidding)
    if limits[seat, 0] != NO_LIMIT:
        return amount * (amount <= limits[seat, int(bidding.holder == seat ^ 2)] or not allowed >> PASS & 1)
    score_calls(nets[EXPERT], terms, bidding, deal[seat], scores)
    return amount_of(terms, bidding, best_scored(allowed, scores, 1.0, luck + 16 * amount + 4 * seat))


@inner
def finish(
    nets: Array, terms: Terms, bidding: Bidding, deal: Array, limits: Array, luck: int, scores: Array
) -> Bidding:
    while bidding.turn != NOBODY:
        bidding = after_call(terms, bidding, next_call(nets, terms, bidding, deal, limits, luck, scores))
    return bidding


@entry
def draw_limits(terms: Terms, deals: Array, at_most: Array, luck: int, limits: Array) -> None:
    """Set `limits[deal, seat]`, where `at_most[seat, strength, limit]` is the chance of no higher limit."""
    for number in range(len(deals)):
        for seat in range(4):
            luck, limit = roll(luck), NO_LIMIT
            if deals[number, PLAIN_SEATS] >> seat & 1:
                worth, limit = best_strength(terms, deals[number, seat]), 0
                while limit < terms.deal_points and at_most[seat, worth, limit] < fraction(luck):
                    limit += 1
            limits[number, seat] = limit


@entry_with_arrays
def finish_auctions(
    nets: Array,
    terms: Terms,
    bidding: Bidding,
    amounts: Array,
    deals: Array,
    limits: Array,
    luck: int,
    ends: Array,
) -> None:
    """Set `ends[deal, amount]` to the winner and the bid, after the seat on turn calls that amount."""
    scores = np.empty(JUMP + 1)
    for number in range(len(deals)):
        luck = roll(luck)
        for place in range(len(amounts)):
            begun = bidding if amounts[place] == NO_CALL else after_call(terms, bidding, amounts[place])
            end = finish(nets, terms, begun, deals[number], limits[number], luck, scores)
            ends[number, place, 0], ends[number, place, 1] = end.holder, end.bid
