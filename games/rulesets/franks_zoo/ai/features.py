"""What the network is told. Each fact is the number of a row of weights, and no fact needs a hidden card."""

from itertools import count

from games.engine.search.jit import Record, inner
from games.rulesets.franks_zoo.ai.bits import (
    ANIMALS,
    CARDS,
    ELEPHANT,
    JOKER,
    MOSQUITO,
    animal_of,
    animals_in,
    held,
    how_many,
    size_of,
)
from games.rulesets.franks_zoo.ai.danger import (
    DANGERS,
    GRADES,
    count_answerers,
    danger,
    is_weak,
    unseen_by_mover,
)
from games.rulesets.franks_zoo.ai.styles import COMPANIES
from games.rulesets.franks_zoo.ai.table import BIG, MOST_SEATS, shortest_other_hand

_numbers = count()


def _rows(how_many: int) -> int:
    """Reserve rows, and return the first."""
    return min(next(_numbers) for _ in range(how_many))


_LONG = 12
_HOLDING = _rows(ANIMALS * 21)
_OWN_SET = _rows(4 * DANGERS)
_JOKER_AND_RULE = _rows(3 * 2)
_OTHER_HAND = _rows(3 * (_LONG + 1))
_SHORTEST = _rows(_LONG + 1)
_SEATS = _rows(MOST_SEATS + 1)
_TOP = _rows(ANIMALS * 4 + 1)
_OWNER = _rows(3 * 7)
_SPARE = _rows(1)
"""No fact has this row, but the files of weights do."""

_SET = _rows(ANIMALS * BIG + 1)
_LEFT = _rows(ANIMALS * 4)
_HELPERS = _rows(2 * 2 * 3)
_DANGER = _rows(2 * DANGERS)
_SETS_AFTER = _rows(9 * 7)
_SPLIT = _rows(GRADES * (GRADES + 1))
_CARDS_AFTER = _rows(2 * 16)
_RUN = _rows((GRADES + 1) * 5)
COMPANY = _rows(COMPANIES)
"""The first weights have no rows from here on."""
ROWS = _rows(1)


@inner
def describe_position(table: Record) -> tuple[int, int]:
    """Fill `table.features`. Returns how many there are, and how many of the mover's sets are weak."""
    hand, unseen, rows = table.hands[table.turn], unseen_by_mover(table), table.features
    count_answerers(table)
    found = weak = 0
    for animal in range(ANIMALS):
        own = held(hand, animal)
        alive = own + held(unseen, animal)
        rows[found] = _HOLDING + 21 * animal + alive * (alive + 1) // 2 + own
        found += 1
        if own:
            table.dangers[animal] = graded = danger(table, animal, own)
            rows[found] = _OWN_SET + DANGERS * (min(own, 4) - 1) + graded
            found += 1
            weak += is_weak(graded)
    for step in range(1, table.seats):
        cards = table.counts[(table.turn + step) % table.seats]
        rows[found] = _OTHER_HAND + (_LONG + 1) * _place(table, step) + min(cards, _LONG)
        found += 1
    rows[found] = (
        _JOKER_AND_RULE + 4 * held(hand, JOKER) + 2 * held(unseen, JOKER) + (table.mosquito_limit > 1)
    )
    rows[found + 1] = _SHORTEST + min(shortest_other_hand(table), _LONG)
    rows[found + 2] = _SEATS + table.seats
    rows[found + 3], rows[found + 4] = _TOP, _OWNER
    if table.top:
        place = _place(table, (table.owner - table.turn) % table.seats)
        rows[found + 3] += 4 * animal_of(table.top) + min(size_of(table.top), 4)
        rows[found + 4] += 7 * place + min(table.counts[table.owner], 6)
    rows[found + 5] = COMPANY + table.company
    return found + 6, weak


@inner
def _place(table: Record, step: int) -> int:
    """The seat on the left, one in between, or the seat on the right."""
    return (step > 1) + (step == table.seats - 1)


@inner
def describe_move(table: Record, move: int, weak: int) -> tuple[int, ...]:
    """The position must have been described first."""
    rest, leading = table.hands[table.turn] - (move & CARDS), int(table.top == 0)
    sets = how_many(animals_in(rest))
    cards = _CARDS_AFTER + 16 * held(rest, JOKER) + min(table.counts[table.turn] - size_of(move), 15)
    if not move:
        after = _SETS_AFTER + 7 * min(sets, 8) + min(weak, 6)
        return _SET, _SET, _SET, _SET, _SET, _RUN + 5 * GRADES + min(weak, 4), after, cards
    animal, size = animal_of(move), size_of(move)
    left, whole = held(rest, animal), table.dangers[animal]
    graded = whole if size == held(table.hands[table.turn], animal) else danger(table, animal, size)
    remnant = danger(table, animal, left) if left else -4
    weak += is_weak(remnant) - is_weak(whole)
    disguised = 0
    if animal == ELEPHANT and held(move, MOSQUITO):
        disguised = 1 if held(rest, MOSQUITO) else 2
        weak -= is_weak(table.dangers[MOSQUITO]) * (disguised - 1)
    return (
        _SET + BIG * animal + min(size, BIG),
        _LEFT + 4 * animal + min(left, 3),
        _HELPERS + 6 * leading + 3 * held(move, JOKER) + disguised,
        _DANGER + DANGERS * leading + graded,
        _SPLIT + (GRADES + 1) * (whole // 4) + remnant // 4 + 1,
        _RUN + 5 * (graded // 4) + min(weak, 4),
        _SETS_AFTER + 7 * min(sets, 8) + min(weak, 6),
        cards,
    )
