"""The rules of the auction once more, for speed. An amount of 0 is a pass."""

from typing import NamedTuple

from games.engine.search.bits import count
from games.engine.search.jit import inlined
from games.rulesets.kentucky_discard.ai.core.layout import Terms

NOBODY = -1
PASS, RAISE, JUMP = 0, 1, 2
"""The kinds of call. A raise is by the least."""
_CLOSE = 2
"""A seat whose last bid was within this of the contract nearly had it."""


class Bidding(NamedTuple):
    turn: int
    """`NOBODY` once it is over."""
    holder: int
    bid: int
    passed: int
    """A bit for each seat."""
    last_bids: int
    """A byte for each seat."""
    habits: int
    """A byte for each seat: the kind of its first bid, and 4 if it has bid again."""
    standings: int
    """Two bytes for each team: how the match stands, as the network is told it."""


@inlined
def first_call(dealer: int, standings: int) -> Bidding:
    return Bidding((dealer + 1) & 3, NOBODY, 0, 0, 0, 0, standings)


@inlined
def byte(packed: int, place: int) -> int:
    return packed >> 8 * place & 255


@inlined
def least(terms: Terms, bidding: Bidding) -> int:
    return max(bidding.bid + 1, terms.lowest_bid)


@inlined
def kinds_allowed(terms: Terms, bidding: Bidding) -> int:
    """A bit for each."""
    may_pass = not terms.dealer_must_bid or count(bidding.passed) < 3
    return may_pass << PASS | 1 << RAISE | (least(terms, bidding) < terms.deal_points) << JUMP


@inlined
def kind_of(terms: Terms, bidding: Bidding, amount: int) -> int:
    return (amount > 0) + (amount > least(terms, bidding))


@inlined
def amount_of(terms: Terms, bidding: Bidding, kind: int) -> int:
    return (kind > 0) * (least(terms, bidding) + kind - 1)


@inlined
def after_call(terms: Terms, bidding: Bidding, amount: int) -> Bidding:
    seat, holder, bid, passed, last_bids, habits, standings = bidding
    if amount:
        habits |= (4 if byte(habits, seat) else kind_of(terms, bidding, amount)) << 8 * seat
        last_bids += amount - byte(last_bids, seat) << 8 * seat
        holder, bid = seat, amount
    else:
        passed |= 1 << seat
    if bid == terms.deal_points or count(passed) == 3 + (holder == NOBODY):
        return Bidding(NOBODY, holder, bid, passed, last_bids, habits, standings)
    seat = (seat + 1) & 3
    while passed >> seat & 1:
        seat = (seat + 1) & 3
    return Bidding(seat, holder, bid, passed, last_bids, habits, standings)


@inlined
def keenness(bidding: Bidding) -> int:
    """As `Table.auction` has it."""
    found = 0
    for seat in range(4 if bidding.turn == NOBODY else 0):
        last = byte(bidding.last_bids, seat)
        found |= 1 + (last > 0) + (last >= bidding.bid - _CLOSE) << 2 * seat
    return found
