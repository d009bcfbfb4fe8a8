"""Ways in which other people play. A style gives each trait of a move some log-odds, which add up."""

import numpy as np

from games.engine.search.jit import Record, inner
from games.rulesets.franks_zoo.ai.bits import (
    ANIMALS,
    CARDS,
    ELEPHANT,
    JOKER,
    LONE_JOKER,
    MOSQUITO,
    animal_of,
    animals_in,
    held,
    how_many,
    size_of,
)
from games.rulesets.franks_zoo.ai.dice import luck_of_turn, whim

OWN, EXPERT, AIMLESS = -1, 0, 1
"""The player's own network; any other strong player; and random play."""
COMPANIES = 4

SITUATIONS = (2, 3, 2)
"""Leading or not; whether another hand is down to two cards, four or neither; whether one's own is short."""
SHORT_HAND = 6
SIZES = 5
SPENDING = (3, 2, 3)
"""Cards of the animal kept back; the joker; none, some or all of one's mosquitoes as elephants."""

# Within a situation: the animal or a pass, then the size, then the spending.
PASSING = ANIMALS
SIZE = PASSING + 1
SPENT = SIZE + SIZES
PER_SITUATION = SPENT + int(np.prod(SPENDING))
# In any situation: what the move leaves.
PLAIN = PER_SITUATION * int(np.prod(SITUATIONS))
GOES_OUT, STRANDS_JOKER, LEAVES_ONE_SET = PLAIN + 1, PLAIN + 2, PLAIN + 3
TRAITS = LEAVES_ONE_SET + ANIMALS


@inner
def company_of(table: Record) -> int:
    """1, 2 or 3, as none, some or all of the viewer's opponents are strong. 0 stands for not knowing."""
    strong = -1
    for seat in range(table.seats):
        strong += table.styles[seat] <= EXPERT
    return 1 + (strong > 0) + (strong == table.seats - 1)


@inner
def situation_of(top: int, own: int, shortest: int) -> int:
    """The first of the situation's traits."""
    return PER_SITUATION * (6 * (top == 0) + 2 * ((shortest <= 4) + (shortest <= 2)) + (own <= SHORT_HAND))


@inner
def traits_of(situation: int, hand: int, move: int) -> tuple[int, int, int, int]:
    if not move:
        return situation + PASSING, PLAIN, PLAIN, PLAIN
    animal, rest = animal_of(move), hand - (move & CARDS)
    disguised = 1 + (held(rest, MOSQUITO) == 0) if animal == ELEPHANT and held(move, MOSQUITO) else 0
    spent = 6 * min(held(rest, animal), 2) + 3 * held(move, JOKER) + disguised
    leaves = LEAVES_ONE_SET + animal if how_many(animals_in(rest)) == 1 else PLAIN
    leaves = GOES_OUT if rest == 0 else STRANDS_JOKER if rest == LONE_JOKER else leaves
    return (
        situation + animal,
        situation + SIZE + min(size_of(move), SIZES) - 1,
        situation + SPENT + spent,
        leaves,
    )


@inner
def move_in_style(table: Record, styles: np.ndarray, situation: int, count: int) -> int:
    """Draw one of `table.moves`."""
    hand, style = table.hands[table.turn], table.styles[table.turn]
    luck, best, highest = luck_of_turn(table), 0, -np.inf
    for place in range(count):
        odds = whim(luck + table.moves[place])
        for trait in traits_of(situation, hand, table.moves[place]):
            odds += styles[style, trait]
        if odds > highest:
            best, highest = place, odds
    return table.moves[best]
