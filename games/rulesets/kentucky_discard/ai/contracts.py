"""The trumps and nests that a bidder thinks of."""

import numpy as np

from games.engine.values import Move
from games.rulesets.kentucky_discard.ai.core.layout import colour_of, counters, turned
from games.rulesets.kentucky_discard.ai.core.questions import draw_nests
from games.rulesets.kentucky_discard.ai.core.strength import strength
from games.rulesets.kentucky_discard.ai.position import Position
from games.rulesets.kentucky_discard.ai.race import Option
from games.rulesets.kentucky_discard.cards import COLOURS
from games.rulesets.kentucky_discard.declaration import awaits_trump
from games.rulesets.kentucky_discard.moves import Declare, NameTrump

_DRAWS = 60
_NESTS, _NESTS_OF_A_WEAK_TRUMP = 10, 1
_WEAK = 8
"""A trump is weak if the hand counts this much less with it than with the best."""
_TRUST_IN_THE_COUNT, _TRUST_IN_THE_ORDER = 0.3, 0.15


def favourite(position: Position, net: int) -> Move:
    """The best liked of `options`, without the cost of the others."""
    counts = _counts(position)
    return _moves(position, net, max(counts, key=counts.__getitem__), draws=1)[0]


def options(position: Position, net: int) -> list[Option]:
    counts, found = _counts(position), []
    for trump, counted in counts.items():
        behind = max(counts.values()) - counted
        moves = _moves(position, net, trump)[: _NESTS if behind < _WEAK else _NESTS_OF_A_WEAK_TRUMP]
        for order, move in enumerate(moves):
            liking = -_TRUST_IN_THE_COUNT * behind - _TRUST_IN_THE_ORDER * order
            found.append(Option(move, position.start_of(move), liking))
    return found


def _counts(position: Position) -> dict[int, int]:
    """Of the hand, with each trump that may be named."""
    named = position.view.board.trump
    trumps = range(len(COLOURS)) if named is None else [COLOURS.index(named)]
    return {trump: strength(position.terms, turned(position.terms, position.hand, trump)) for trump in trumps}


def _moves(position: Position, net: int, trump: int, draws: int = _DRAWS) -> list[Move]:
    """The network's favourite first."""
    if awaits_trump(position.view.board, position.view.options):
        return [NameTrump(COLOURS[trump])]
    hand, drawn = turned(position.terms, position.hand, trump), np.empty(draws, np.int64)
    draw_nests(position.nets[net], position.terms, position.table, hand, position.luck(), np.empty(64), drawn)
    nests = dict.fromkeys(_lowered(position, nest, hand) for nest in dict.fromkeys(drawn.tolist()))
    return [
        Declare(COLOURS[trump], position.places.cards(turned(position.terms, nest, trump)))
        for nest in list(nests)[:_NESTS]
    ]


def _lowered(position: Position, nest: int, hand: int) -> int:
    """As many worthless cards of each colour, but the lowest of them."""
    lowered = nest & counters(position.terms)
    for first in range(0, 64, 16):
        cards = hand & colour_of(first) & ~counters(position.terms)
        for _ in range((nest & cards).bit_count()):
            lowered, cards = lowered | cards & -cards, cards & cards - 1
    return lowered
