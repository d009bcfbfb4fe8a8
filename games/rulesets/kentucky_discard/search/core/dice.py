"""Random numbers with no hidden state, so that threads share nothing and two moves can meet the same luck."""

from typing import Any

import numpy as np

from games.rulesets.kentucky_discard.search.core.bits import count, inlined, lowest

_EVENLY = (np.arange(256) + 0.5) / 256
GUMBEL = -np.log(-np.log(_EVENLY))
"""The best of some scores, each with this noise added, is a draw from their softmax."""
LOGISTIC = np.log(_EVENLY / (1 - _EVENLY))


@inlined
def roll(luck: int) -> Any:
    """The next 62 random bits, by SplitMix64's mixing."""
    bits: Any = np.uint64(luck) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(2))


@inlined
def below(bound: int, luck: int) -> int:
    return (luck & 0xFFFFFF) * bound >> 24


@inlined
def fraction(luck: int) -> float:
    """From bits that `below` does not use."""
    return (luck >> 32) / 2**30


@inlined
def any_of(cards: int, luck: int) -> int:
    for _ in range(below(count(cards), luck)):
        cards &= cards - 1
    return lowest(cards)
