"""A deal with every hand on show, and the rules once more for speed. Tests hold them to the plain rules.

Cards and sets are the integers of Frank's Zoo. A gift or a help is packed like a set, and a request as its negative.
"""

import numpy as np

from games.engine.search.jit import Record, inner
from games.rulesets.franks_zoo.ai.bits import (
    CARDS,
    EVERY_ANIMAL,
    JOKER,
    LONE_JOKER,
    PASS,
    animals_in,
    first_of,
    held,
    set_of,
    size_of,
)
from games.rulesets.franks_zoo.ai.table import MOST_SEATS, list_moves
from games.rulesets.franks_zoo.cards import KINDS
from games.rulesets.franks_zoo_match.score import ALONE_POINTS

LION, HEDGEHOG = KINDS.index("lion"), KINDS.index("hedgehog")
NOBODY = MOST_SEATS
"""The partner of a seat that has none. Its hand is the lone player's face-down cards."""
_SPARE_BITS = 8 * (EVERY_ANIMAL + LONE_JOKER)

DEAL = np.dtype(
    [
        *((name, "i8") for name in ("seats", "leader", "alone", "animals_count", "luck")),
        *((name, "i8") for name in ("turn", "top", "owner", "asked", "pile", "played", "out", "to_give")),
        # `givers` has the last to give first, and `places` the points of those who are out.
        *((name, "i8", NOBODY + 1) for name in ("partners", "is_junior", "givers")),
        *((name, "i8", NOBODY + 1) for name in ("hands", "counts", "won", "places")),
    ],
    align=True,
)


@inner
def list_helps(deal: Record, table: Record) -> int:
    """Put every way to complete the junior's cards in `table.moves`, and return how many there are."""
    shown, count = deal.asked & CARDS, 0
    for place in range(list_moves(table, deal.hands[deal.turn] + shown, deal.top)):
        answer = table.moves[place]
        # A count that is too small borrows its spare bit.
        if ((answer | _SPARE_BITS) - shown) & _SPARE_BITS == _SPARE_BITS:
            table.moves[count] = resized(answer - shown, size_of(answer) - size_of(deal.asked))
            count += 1
    return count


@inner
def resized(move: int, size: int) -> int:
    """The move that has these cards, of which there are so many."""
    animals = animals_in(move)
    return set_of(first_of(animals) if animals else JOKER, size, 0, 0) & ~CARDS | move & CARDS


@inner
def make(deal: Record, move: int) -> bool:
    """Make a legal move, and say whether the deal has stopped."""
    seat, asked = deal.turn, deal.asked
    partner = deal.partners[seat]
    if deal.to_give:
        deal.hands[seat] -= move & CARDS
        deal.hands[partner] += move & CARDS
        deal.counts[seat] -= size_of(move)
        deal.counts[partner] += size_of(move)
        deal.to_give -= 1
        deal.turn = deal.givers[deal.to_give - 1] if deal.to_give else deal.leader
        return False
    if move < 0:
        deal.asked, deal.turn = -move, partner
        return False
    deal.asked, mover = 0, partner if asked else seat
    if move == PASS:
        _pass(deal, mover)
        return False
    if asked:
        _lay(deal, partner, asked)
    _lay(deal, seat, move)
    deal.top = resized((move & CARDS) + (asked & CARDS), size_of(move) + size_of(asked)) if asked else move
    deal.owner = mover
    if deal.out >= deal.seats - 1:
        _take(deal)
        return True
    deal.turn = next_with_cards(deal, mover)
    return False


@inner
def _lay(deal: Record, seat: int, share: int) -> None:
    deal.hands[seat] -= share & CARDS
    deal.counts[seat] -= size_of(share)
    deal.pile += share & CARDS
    deal.played += share & CARDS
    if not deal.counts[seat]:
        deal.places[seat] = deal.seats - deal.out if deal.out < deal.seats - 1 else 0
        deal.out += 1


@inner
def _pass(deal: Record, seat: int) -> None:
    deal.turn, owner = next_with_cards(deal, seat), deal.owner
    if deal.top and deal.turn == (owner if deal.counts[owner] else next_with_cards(deal, owner)):
        _take(deal)


@inner
def _take(deal: Record) -> None:
    deal.won[deal.owner] += deal.pile
    deal.top = deal.pile = 0


@inner
def next_with_cards(deal: Record, seat: int) -> int:
    while True:
        seat = seat + 1 if seat + 1 < deal.seats else 0
        if deal.counts[seat]:
            return seat


@inner
def points(deal: Record, seat: int) -> int:
    """What the seat scores for a deal that has stopped."""
    is_alone = seat == deal.alone
    tricks = deal.won[seat] + is_alone * deal.hands[NOBODY]
    lions = held(tricks, LION)
    animals = lions * (lions > 1) - (held(tricks, HEDGEHOG) == 0) - held(deal.hands[seat], LION)
    places = deal.places[seat] + deal.places[deal.partners[seat]]
    return places + ALONE_POINTS * is_alone + deal.animals_count * animals
