"""The cards that a character thinks of playing, and how much it likes each at first sight."""

import numpy as np

from games.engine.search.bits import highest
from games.engine.values import Cards, Play
from games.rulesets.kentucky_discard.ai.core.layout import TRUMPS
from games.rulesets.kentucky_discard.ai.core.playouts import LAID
from games.rulesets.kentucky_discard.ai.core.questions import card_scores
from games.rulesets.kentucky_discard.ai.core.tricks import Table, distinct
from games.rulesets.kentucky_discard.ai.position import Position
from games.rulesets.kentucky_discard.ai.race import Option

_TRUST = 0.4
"""In points, for each unit of the network's score."""
_UNTHINKABLE = -12
_HABIT = 2.0


def options(position: Position, cards: Cards, net: int, memory: float, drawing: int) -> list[Option]:
    """One for each card. Of equal cards the lowest is liked best, and the others start as it does."""
    terms, hand, scores = position.terms, position.hand, np.zeros(64)
    different = distinct(terms, position.table, hand, position.buried)
    card_scores(
        position.nets[net], terms, _recalled(position, memory), hand, position.buried, different, scores
    )
    places = {card: position.places.of[card] for card in cards}
    equals = {card: highest(different & ~(-2 << place)) for card, place in places.items()}
    top = max(scores[equal] for equal in equals.values())
    found = []
    for card, equal in equals.items():
        liking = _TRUST * max(scores[equal] - top, _UNTHINKABLE) - 0.001 * (places[card] - equal)
        habit = _HABIT * drawing * _draws_trump(position, equal)
        found.append(Option(Play((card,)), (0, LAID, equal), liking + habit))
    return found


def _draws_trump(position: Position, card: int) -> bool:
    is_leading = not position.table.played and not position.is_defending
    return is_leading and card < 16 and bool(position.unseen & TRUMPS)


def _recalled(position: Position, memory: float) -> Table:
    """Cards of earlier tricks slip the mind, and so does who was void."""
    table, rng = position.table, position.rng
    if memory >= 1:
        return table
    earlier = position.plays[: len(position.plays) - table.played].tolist()
    forgotten = sum(1 << card for card in earlier if rng.random() > memory)
    noticed = sum(1 << mark for mark in range(16) if rng.random() < memory)
    return table._replace(gone=table.gone & ~forgotten, voids=table.voids & noticed)
