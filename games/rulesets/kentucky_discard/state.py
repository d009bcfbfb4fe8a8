"""A match as it is stored, and as one seat sees it. A state is arrays in JSON: add fields at the end only."""

from typing import Literal

from games.engine.rules import View
from games.engine.values import Card, Cards, Seat, Setup, Value
from games.rulesets.kentucky_discard.cards import Colour
from games.rulesets.kentucky_discard.options import DiscardOptions

SEATS = 4
PASSED = 0

Phase = Literal["bidding", "declaring", "playing"]
ByTeam = tuple[int, int]
Call = tuple[Seat, int]
"""A seat and its bid, or `PASSED`."""
Auction = tuple[Call, ...]
Played = tuple[Seat, Card]
Trick = tuple[Played, ...]


class HandResult(Value, frozen=True, array_like=True):
    """The least that a row of the score sheet can be rebuilt from."""

    deal: int
    bidder: Seat
    bid: int
    trump: Colour
    taken: ByTeam


class Board(Value, frozen=True, array_like=True):
    """All of the present deal that has happened in the open."""

    deal: int
    dealer: Seat
    phase: Phase = "bidding"
    calls: Auction = ()
    bid: Call | None = None
    trump: Colour | None = None
    plays: tuple[Played, ...] = ()
    taken: ByTeam = (0, 0)

    @property
    def trick(self) -> Trick:
        return self.plays[len(self.plays) - len(self.plays) % SEATS :]

    @property
    def last_trick(self) -> Trick:
        end = len(self.plays) - len(self.plays) % SEATS
        return self.plays[max(0, end - SEATS) : end]

    @property
    def contract(self) -> tuple[Seat, int, Colour]:
        """The bidder, the bid and trump, once all three are settled."""
        assert self.bid is not None
        assert self.trump is not None
        return *self.bid, self.trump


class DiscardState(Value, frozen=True, array_like=True):
    setup: Setup[DiscardOptions]
    board: Board
    turn: Seat | None
    hands: tuple[Cards, ...]
    nest: Cards
    """As dealt; empty while the bidder holds it; then the discard."""
    scores: ByTeam = (0, 0)
    sheet: tuple[HandResult, ...] = ()
    auctions: tuple[Auction, ...] = ()
    """The last few before this deal's, which show how boldly each seat bids."""


class DiscardView(View, frozen=True):
    options: DiscardOptions
    board: Board
    discard: Cards
    """The viewer's own, if they declared."""
    scores: ByTeam
    sheet: tuple[HandResult, ...]
    auctions: tuple[Auction, ...]


def left_of(seat: Seat) -> Seat:
    return (seat + 1) % SEATS


def partner_of(seat: Seat) -> Seat:
    return (seat + 2) % SEATS


def team_of(seat: Seat) -> int:
    return seat % 2


def credited(totals: ByTeam, seat: Seat, points: int) -> ByTeam:
    """The totals after this seat's team gains these points."""
    return (totals[0], totals[1] + points) if team_of(seat) else (totals[0] + points, totals[1])
