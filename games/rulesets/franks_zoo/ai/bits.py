"""Cards and moves as integers.

Any bunch of cards is thirteen counts of four bits, in pack order, so that playing cards is a subtraction.
A move is its cards, with the animal and the size above them. A pass, and an empty table, are zero.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from games.engine.search.jit import inner
from games.engine.values import Card, Move, Pass, Play
from games.rulesets.franks_zoo import cards

ANIMALS = len(cards.ANIMALS)
ELEPHANT, MOSQUITO, JOKER = map(cards.KINDS.index, (cards.ELEPHANT, cards.MOSQUITO, cards.JOKER))
PASS = 0

_ANIMAL_AT, _SIZE_AT = 52, 56
CARDS = (1 << _ANIMAL_AT) - 1
_ONE = {kind: 1 << 4 * place for place, kind in enumerate(cards.KINDS)}


def pack_cards(bunch: Iterable[Card]) -> int:
    return sum(map(_ONE.__getitem__, bunch))


@cache
def pack_set(bunch: tuple[Card, ...]) -> int:
    """The move that plays these cards, which are in pack order. No cards make a pass."""
    if not bunch:
        return PASS
    return pack_cards(bunch) | cards.KINDS.index(bunch[0]) << _ANIMAL_AT | len(bunch) << _SIZE_AT


@cache
def unpack_move(move: int) -> Move:
    bunch = tuple(kind for kind, one in _ONE.items() for _ in range(move // one & 15))
    return Play(bunch) if bunch else Pass()


PACK = pack_cards(cards.PACK)
EVERY_ANIMAL = pack_cards(cards.ANIMALS)
_LOW_HALVES = 0x0F0F0F0F0F0F0F
LONE_JOKER = _ONE[cards.JOKER]
PREDATORS = np.array([pack_cards(cards.PREDATORS[animal]) for animal in cards.ANIMALS])


@inner
def held(bunch: int, kind: int) -> int:
    return bunch >> 4 * kind & 15


@inner
def animals_in(bunch: int) -> int:
    """One card of each animal that the bunch has. No count is above seven."""
    return (bunch | bunch >> 1 | bunch >> 2) & EVERY_ANIMAL


@inner
def how_many(animals: int) -> int:
    """The size of a bunch of at most fifteen animals."""
    return animals * EVERY_ANIMAL >> 4 * (ANIMALS - 1) & 15


@inner
def size_of_bunch(bunch: int) -> int:
    """Of any number of cards, which four bits would not hold."""
    pairs = (bunch & _LOW_HALVES) + (bunch >> 4 & _LOW_HALVES)
    return pairs * (_LOW_HALVES // 15) >> 48 & 255


@inner
def first_of(animals: int) -> int:
    """The first in pack order, of a bunch with one card of each."""
    return how_many((animals - 1) & ~animals & EVERY_ANIMAL)


@inner
def set_of(animal: int, real: int, mosquitoes: int, jokers: int) -> int:
    bunch = (real << 4 * animal) + (mosquitoes << 4 * MOSQUITO) + (jokers << 4 * JOKER)
    return bunch | animal << _ANIMAL_AT | (real + mosquitoes + jokers) << _SIZE_AT


@inner
def animal_of(move: int) -> int:
    return move >> _ANIMAL_AT & 15


@inner
def size_of(move: int) -> int:
    return move >> _SIZE_AT
