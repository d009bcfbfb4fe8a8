"""Random numbers drawn from a table's own luck."""

import numpy as np

from games.engine.search.dice import gumbel, mix
from games.engine.search.jit import Record, inner

_STRIDE = 0x1E3779B97F4A7C15
_QUANTILES = 1024
_GUMBEL = gumbel(_QUANTILES).astype(np.float32)


@inner
def scramble(number: int) -> int:
    return int(np.int64(mix(number) >> np.uint64(32)))


@inner
def below(table: Record, limit: int) -> int:
    table.luck += _STRIDE
    return scramble(table.luck) * limit >> 32


@inner
def fraction(table: Record) -> float:
    table.luck += _STRIDE
    return scramble(table.luck) / 2.0**32


@inner
def luck_of_turn(table: Record) -> int:
    """It is tied to the cards, so that rival playouts stay alike."""
    return table.luck + 31 * table.hands[table.turn] + 17 * table.top


@inner
def whim(number: int) -> float:
    """Noise such that the largest of some log-odds, each with a whim added, is a fair draw by those odds."""
    return _GUMBEL[scramble(number) % _QUANTILES]
