"""The moves that a character's hoarding is about, in both games of Frank's Zoo."""

from collections.abc import Iterable

from games.engine.values import Cards, Move, Play

BIG_SET = 3
LATE = 7
"""With this many cards or fewer, a searcher's taste for big sets no longer counts."""


def is_big(move: Move) -> bool:
    return isinstance(move, Play) and len(move.cards) >= BIG_SET


def are_big_and_early(hand: Cards, moves: Iterable[Move]) -> list[bool]:
    return [len(hand) > LATE and is_big(move) for move in moves]
