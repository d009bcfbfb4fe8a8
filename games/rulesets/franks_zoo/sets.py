"""Which cards make a set, and which set beats which."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.engine.values import Card, Cards, Play
from games.rulesets.franks_zoo.cards import ANIMALS, ELEPHANT, JOKER, MOSQUITO, PREDATORS


class AnimalSet(NamedTuple):
    """What cards count as, once they are on the table."""

    animal: Card
    size: int


def beats(play: AnimalSet, top: AnimalSet) -> bool:
    """One more of the same animal wins, and so do as many of a predator."""
    if play.animal == top.animal:
        return play.size == top.size + 1
    return play.size == top.size and play.animal in PREDATORS[top.animal]


def counts_as(cards: Cards) -> AnimalSet | None:
    """The joker joins any animal but is no set alone, and mosquitoes beside an elephant are elephants."""
    animals = set(cards) - {JOKER}
    if animals == {ELEPHANT, MOSQUITO}:
        return AnimalSet(ELEPHANT, len(cards))
    return AnimalSet(animals.pop(), len(cards)) if len(animals) == 1 else None


def plays_from(hand: Cards, top: AnimalSet | None, mosquito_limit: int) -> list[Play]:
    """Every set in the hand that may be led, or that beats `top`."""
    jokers = hand.count(JOKER)
    mosquitoes = min(hand.count(MOSQUITO), mosquito_limit)
    plays: list[Play] = []
    for animal, size in _wanted(top):
        if held := hand.count(animal):
            plays += _plays_of(animal, size, held, mosquitoes if animal == ELEPHANT else 0, jokers)
    return plays


@cache
def _wanted(top: AnimalSet | None) -> tuple[tuple[Card, int | None], ...]:
    if top is None:
        return tuple((animal, None) for animal in ANIMALS)
    sets = (AnimalSet(animal, size) for animal in ANIMALS for size in (top.size, top.size + 1))
    return tuple(answer for answer in sets if beats(answer, top))


@cache
def _plays_of(animal: Card, size: int | None, held: int, mosquitoes: int, jokers: int) -> tuple[Play, ...]:
    groups = _groups(animal, held, mosquitoes, jokers)
    return tuple(Play(cards) for cards in groups if size in (None, len(cards)))


def _groups(animal: Card, held: int, mosquitoes: int, jokers: int) -> Iterator[Cards]:
    for joined in range(jokers + 1):
        for disguised in range(mosquitoes + 1):
            for real in range(1, held + 1):
                yield (animal,) * real + (MOSQUITO,) * disguised + (JOKER,) * joined
