"""The gradient that raises each choice's score by its slope. `exact` is the network in floats, a row after a row."""

import math

from games.engine.search.bits import lowest
from games.engine.search.jit import Array, inlined, inner
from games.engine.search.network import OUTPUTS, ROWS, rectified
from games.engine.search.vectors import Vector, add, load, spread, where_positive
from games.rulesets.kentucky_discard.ai.core.auction import JUMP, Bidding
from games.rulesets.kentucky_discard.ai.core.bidder import auction_inputs, hand_inputs
from games.rulesets.kentucky_discard.ai.core.features import candidate, situation
from games.rulesets.kentucky_discard.ai.core.layout import Terms
from games.rulesets.kentucky_discard.ai.core.nest import holding, spare_card
from games.rulesets.kentucky_discard.ai.core.network import (
    AUCTION,
    CALLING,
    CARD,
    DISCARD,
    DISCARDING,
    HAND,
    HOLDING,
    PLAYING,
    SITUATION,
)
from games.rulesets.kentucky_discard.ai.core.tricks import Table

Inputs = tuple[int, ...]


@inner
def softmax(cards: int, scores: Array, chances: Array) -> None:
    total, rest = 0.0, cards
    while rest:
        total += math.exp(scores[lowest(rest)])
        rest &= rest - 1
    for card in range(64):
        chances[card] = math.exp(scores[card]) / total if cards >> card & 1 else 0.0


@inlined
def _gather(exact: Array, first_block: int, inputs: Inputs) -> Vector:
    total = spread(0)
    for block in range(len(inputs)):
        total = total + load(exact, (first_block + block) * ROWS + inputs[block])
    return total


@inlined
def _scatter(gradient: Array, first_block: int, inputs: Inputs, blame: Vector) -> None:
    for block in range(len(inputs)):
        add(gradient, (first_block + block) * ROWS + inputs[block], blame)


@inlined
def _push(
    exact: Array, gradient: Array, head: int, first_block: int, inputs: Inputs, shared: Vector, slope: float
) -> Vector:
    """For one choice. Returns its part of the shared layer's slope."""
    hidden, outputs = shared + _gather(exact, first_block, inputs), OUTPUTS * ROWS + head
    add(gradient, outputs, spread(slope) * rectified(hidden))
    blame = where_positive(hidden, spread(slope) * load(exact, outputs))
    _scatter(gradient, first_block, inputs, blame)
    return blame


@inner
def push_cards(
    exact: Array,
    gradient: Array,
    terms: Terms,
    table: Table,
    hand: int,
    buried: int,
    cards: int,
    slopes: Array,
) -> None:
    unseen = terms.pack & ~table.gone & ~hand & ~buried
    inputs, blame = situation(terms, table, hand, unseen, buried), spread(0)
    shared = _gather(exact, SITUATION, inputs)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if abs(slopes[card]) > 1e-4:
            own = candidate(terms, table, hand, unseen, card)
            blame = blame + _push(exact, gradient, PLAYING, CARD, own, shared, slopes[card])
    _scatter(gradient, SITUATION, inputs, blame)


@inner
def push_discards(
    exact: Array, gradient: Array, terms: Terms, table: Table, hand: int, slopes: Array
) -> None:
    inputs, cards, blame = holding(terms, table, hand), hand, spread(0)
    shared = _gather(exact, HOLDING, inputs)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        own = spare_card(terms, hand, card)
        blame = blame + _push(exact, gradient, DISCARDING, DISCARD, own, shared, slopes[card])
    _scatter(gradient, HOLDING, inputs, blame)


@inner
def push_calls(
    exact: Array, gradient: Array, terms: Terms, bidding: Bidding, hand: int, slopes: Array
) -> None:
    inputs, calls, blame = hand_inputs(terms, hand), auction_inputs(terms, bidding), spread(0)
    shared = _gather(exact, HAND, inputs)
    for kind in range(JUMP + 1):
        blame = blame + _push(exact, gradient, CALLING + kind, AUCTION, calls, shared, slopes[kind])
    _scatter(gradient, HAND, inputs, blame)
