"""How well a seat's sampled cards explain what it has bid, named, buried and played."""

import math
from typing import NamedTuple

from games.engine.search.jit import Array, inner
from games.rulesets.kentucky_discard.ai.core.auction import (
    JUMP,
    Bidding,
    after_call,
    amount_of,
    kind_of,
    kinds_allowed,
)
from games.rulesets.kentucky_discard.ai.core.bidder import score_calls
from games.rulesets.kentucky_discard.ai.core.layout import NEST, PLAIN_SEATS, Terms, turned
from games.rulesets.kentucky_discard.ai.core.nest import chance_of_burying, score_discards
from games.rulesets.kentucky_discard.ai.core.policy import SURPRISE, chance_of_playing
from games.rulesets.kentucky_discard.ai.core.strength import best_strength, strength
from games.rulesets.kentucky_discard.ai.core.tricks import Table, after, buried_by

_SHARPNESS = (0.6, 0.9)
"""By network. Nobody keeps to one as closely as it keeps to itself."""
_SHARPNESS_OF_CALLS = 0.4
_COUNTS = 0.25
"""How often one who plays the cards well still bids by a count of the hand."""
_USUAL_KINDS = (1.0, 0.85, 0.15)
"""Such a bidder's limit says whether it passes. These say how it bids when it does not."""


class Evidence(NamedTuple):
    """All that one seat knows of a deal. Its arrays are by holder: the four seats, then the nest."""

    seat: int
    known: Array
    """The cards that the holder is known to have had."""
    room: Array
    """How many unseen cards it has."""
    barred: Array
    """The cards that it cannot have."""
    calls: Array
    """By seat and strength of hand: the chance of that seat's bids and passes, if it goes by a count."""
    first_call: Bidding
    amounts: Array
    is_declared: bool
    opening: Table
    plays: Array
    plain_partner: float
    plain_opponents: float
    """The chances, before any evidence, that they play plainly."""


@inner
def _chance_of_trump(terms: Terms, hand: int) -> float:
    """Of naming the first colour. Without the nest, the choice says less about all these cards."""
    keenness, own, total = 0.2 if terms.trump_before_nest else 0.6, strength(terms, hand), 0.0
    for trump in range(4):
        total += math.exp(keenness * (strength(terms, turned(terms, hand, trump)) - own))
    return 0.002 + 1 / total


@inner
def _chance_of_calls(
    net: Array, terms: Terms, evidence: Evidence, hand: int, seat: int, scores: Array
) -> float:
    bidding, chance = evidence.first_call, 1.0
    for amount in evidence.amounts:
        if bidding.turn == seat:
            if amount > amount_of(terms, bidding, JUMP):
                return 0.0
            score_calls(net, terms, bidding, hand, scores)
            made, total = kind_of(terms, bidding, amount), 0.0
            for kind in range(JUMP + 1):
                if kinds_allowed(terms, bidding) >> kind & 1:
                    total += math.exp(_SHARPNESS_OF_CALLS * (scores[kind] - scores[made]))
            chance *= ((1 - SURPRISE) / total + SURPRISE / 3) / _USUAL_KINDS[made]
        bidding = after_call(terms, bidding, amount)
    return chance


@inner
def fit(nets: Array, terms: Terms, evidence: Evidence, deal: Array, seat: int, scores: Array) -> float:
    if seat == evidence.seat:
        return 1.0
    plain, table, hand = deal[PLAIN_SEATS] >> seat & 1, evidence.opening, deal[seat]
    net, sharpness = nets[plain], _SHARPNESS[plain]
    if evidence.is_declared and seat == table.bidder:
        whole = hand | deal[NEST]
        score_discards(net, terms, table, whole, scores)
        chance = chance_of_burying(terms, whole, deal[NEST], scores, sharpness)
        chance *= _chance_of_trump(terms, whole) * evidence.calls[seat, strength(terms, whole)]
    else:
        chance = evidence.calls[seat, best_strength(terms, hand)]
        if not plain:
            chance = _COUNTS * chance + (1 - _COUNTS) * _chance_of_calls(
                net, terms, evidence, hand, seat, scores
            )
    for card in evidence.plays:
        if table.turn == seat:
            held, buried = hand & ~table.gone, buried_by(table, deal)
            chance *= chance_of_playing(net, sharpness, terms, table, held, buried, card, scores)
        table = after(terms, table, card)
    return chance
