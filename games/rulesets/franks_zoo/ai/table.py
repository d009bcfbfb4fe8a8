"""A game with every hand on show, and the rules once more for speed. Tests hold them to the plain rules."""

import numpy as np

from games.engine.search.jit import Record, entry, inner
from games.engine.search.vectors import WIDTH
from games.rulesets.franks_zoo.ai.bits import (
    CARDS,
    ELEPHANT,
    JOKER,
    MOSQUITO,
    PASS,
    PREDATORS,
    animal_of,
    animals_in,
    first_of,
    held,
    set_of,
    size_of,
)

MOST_SEATS = 7
MOST_MOVES = 160
BIG = 6
"""Sets of this size and above are told apart by the rules, but not by what a player remembers."""
MOST_FEATURES = 36

TABLE = np.dtype(
    [
        *((name, "i8") for name in ("seats", "mosquito_limit", "turn", "top", "owner", "played", "luck")),
        *((name, "i8", MOST_SEATS) for name in ("hands", "counts", "styles")),
        # For each seat and size of set, the animals that it could have played on a set that it passed on.
        ("declined", "i8", (MOST_SEATS, BIG + 1)),
        # How strong the viewer's opponents are taken to be: see `styles.company_of`.
        ("company", "i8"),
        # The rest is room to work in. Thinking is measured in `work`, and never by the clock.
        ("work", "i8"),
        ("moves", "i8", MOST_MOVES),
        ("scores", "f4", MOST_MOVES),
        ("features", "i8", MOST_FEATURES),
        ("answerers", "i8", BIG + 1),
        ("dangers", "i8", JOKER),
        ("hidden", "f4", (1, WIDTH)),
    ],
    align=True,
)


@inner
def copy(table: Record, to: Record) -> None:
    to.seats, to.mosquito_limit, to.luck = table.seats, table.mosquito_limit, table.luck
    to.turn, to.top, to.owner, to.played = table.turn, table.top, table.owner, table.played
    to.company = table.company
    for seat in range(table.seats):
        to.hands[seat], to.counts[seat] = table.hands[seat], table.counts[seat]
        to.styles[seat] = table.styles[seat]
        for size in range(BIG + 1):
            to.declined[seat, size] = table.declined[seat, size]


@entry
def list_moves(table: Record, hand: int, top: int) -> int:
    """Put the hand's legal moves in `table.moves`, and return how many there are."""
    count, animals = 0, animals_in(hand)
    if top:
        animals &= PREDATORS[animal_of(top)] | 1 << 4 * animal_of(top)
    while animals:
        animal = first_of(animals)
        animals &= animals - 1
        size = size_of(top) + (animal == animal_of(top))
        disguises = min(held(hand, MOSQUITO), table.mosquito_limit) if animal == ELEPHANT else 0
        own, wild = held(hand, animal), held(hand, JOKER)
        if top and not disguises:
            # The commonest case has no loop and no branch, which a processor would guess wrong.
            table.moves[count] = set_of(animal, size, 0, 0)
            count += size <= own
            table.moves[count] = set_of(animal, size - 1, 0, 1)
            count += wild & (size > 1) & (size - 1 <= own)
            continue
        for jokers in range(wild + 1):
            for mosquitoes in range(disguises + 1):
                needed = size - jokers - mosquitoes
                fewest, most = (max(needed, 1), needed) if top else (1, BIG)
                for real in range(fewest, min(most, own) + 1):
                    table.moves[count] = set_of(animal, real, mosquitoes, jokers)
                    count += 1
    table.moves[count] = PASS
    table.work += 1 + count
    return count + (top != 0 or count == 0)


@entry
def make(table: Record, move: int) -> bool:
    """Make a legal move. If it wins the game, say so and leave the turn with the winner."""
    seat, top = table.turn, table.top
    if move:
        table.hands[seat] -= move & CARDS
        table.counts[seat] -= size_of(move)
        table.played += move & CARDS
        table.top, table.owner = move, seat
        if table.counts[seat] == 0:
            return True
    elif top:
        table.declined[seat, min(size_of(top), BIG)] |= PREDATORS[animal_of(top)]
        table.declined[seat, min(size_of(top) + 1, BIG)] |= 1 << 4 * animal_of(top)
    table.turn = seat + 1 if seat + 1 < table.seats else 0
    if table.turn == table.owner:
        table.top = PASS
    return False


@inner
def shortest_other_hand(table: Record) -> int:
    shortest = MOST_MOVES
    for seat in range(table.seats):
        if seat != table.turn:
            shortest = min(shortest, table.counts[seat])
    return shortest
