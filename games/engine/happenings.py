"""What the rules have to tell after a move, and who may hear which part of it."""

from collections.abc import Mapping
from typing import Any

from games.engine.values import Cards, Seat, Value


class Happening(Value, frozen=True, tag_field="type"):
    """The game's own part of an event, as everybody may see it. A secret field is None here."""


class Dealt(Happening, frozen=True, tag="dealt"):
    """The cards were dealt. `hand` is your own, and null for a watcher."""

    deal: int
    dealer: Seat
    counts: tuple[int, ...]
    hand: Cards | None = None


class TrickWon(Happening, frozen=True, tag="trick-won"):
    """A seat took the trick, with these cards, worth these points."""

    seat: Seat
    cards: Cards
    points: int = 0


class Told(Value, frozen=True):
    """A happening, and for each seat that may know more, the fields it gets in place of the public ones."""

    public: Happening
    private: Mapping[Seat, Mapping[str, Any]] = {}


def dealt(*, deal: int, dealer: Seat, hands: tuple[Cards, ...]) -> Told:
    public = Dealt(deal=deal, dealer=dealer, counts=tuple(map(len, hands)))
    return Told(public, {seat: {"hand": hand} for seat, hand in enumerate(hands)})
