"""The public history of a game, as one short string.

A turn is the seat's digit, then the letters of the cards it played; a digit alone is a pass. A slash closes
a trick. In `1aa2bb01/2k`, seat 2 beat two sardines with two perch, took the trick and led a whale.
"""

import re
from functools import cache

from games.engine.values import Cards, Seat
from games.rulesets.franks_zoo.cards import from_letters

END_OF_TRICK = "/"

_TURN = re.compile(r"\d[a-z]*")
_DIGITS = "0123456789"

Turn = tuple[Seat, Cards]
"""A seat and the cards it played: none for a pass."""


def turns(log: str) -> list[Turn]:
    return list(map(_turn, _TURN.findall(log)))


def open_trick(log: str) -> str:
    return log.rpartition(END_OF_TRICK)[2]


def last_trick(log: str) -> str:
    """The trick most lately taken; empty before the first."""
    return open_trick(log.rpartition(END_OF_TRICK)[0])


def last_play(trick: str) -> Turn | None:
    played = trick.rstrip(_DIGITS)
    return _turn(_TURN.findall(played)[-1]) if played else None


def cards_played(log: str) -> Cards:
    return from_letters("".join(filter(str.isalpha, log)))


@cache
def _turn(written: str) -> Turn:
    return int(written[0]), from_letters(written[1:])
