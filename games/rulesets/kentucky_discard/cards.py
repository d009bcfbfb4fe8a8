"""The pack: 5 to 14 in four colours, the Bird, and under a house rule the 1s."""

from collections.abc import Iterable
from typing import Literal, get_args

from games.engine.values import Card, Cards

Colour = Literal["black", "green", "red", "yellow"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
BIRD = "bird"
NEST_SIZE = 5

_NUMBERS = (*range(5, 15), 1)
_COUNTERS = {5: 5, 10: 10, 14: 10, 1: 15}

COLOUR: dict[Card, Colour] = {f"{colour}-{number}": colour for colour in COLOURS for number in _NUMBERS}
NUMBER = {f"{colour}-{number}": number for colour in COLOURS for number in _NUMBERS}
POINTS = {BIRD: 20} | {card: _COUNTERS.get(number, 0) for card, number in NUMBER.items()}

PACK_WITH_ONES: Cards = (BIRD, *NUMBER)
PACK: Cards = tuple(card for card in PACK_WITH_ONES if NUMBER.get(card) != 1)
PLACE = {card: place for place, card in enumerate(PACK_WITH_ONES)}

ALIASES = {"the bird": BIRD, "rook": BIRD, "the rook": BIRD} | {
    alias: card
    for card, colour in COLOUR.items()
    for alias in (f"{NUMBER[card]} {colour}", f"{NUMBER[card]} of {colour}", f"{colour[0]}{NUMBER[card]}")
}


def points(cards: Iterable[Card]) -> int:
    """Each 5 counts 5, each 10 and 14 counts 10, each 1 counts 15, and the Bird 20."""
    return sum(map(POINTS.__getitem__, cards))


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=PLACE.__getitem__))


def suit(card: Card, trump: Colour) -> Colour:
    """The colour that a card belongs to in play: the Bird is a trump."""
    return COLOUR.get(card, trump)
