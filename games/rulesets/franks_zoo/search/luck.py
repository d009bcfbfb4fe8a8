"""Random numbers for compiled code, which follow from a seed alone."""

import numpy as np

from games.rulesets.franks_zoo.search.jit import Record, inner

_STRIDE = 0x1E3779B97F4A7C15
_QUANTILES = 1024
_GUMBEL = -np.log(-np.log((np.arange(_QUANTILES) + 0.5) / _QUANTILES)).astype(np.float32)


@inner
def scramble(number: int) -> int:
    """SplitMix64's finisher, cut to 32 bits."""
    bits = np.uint64(number)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits >> np.uint64(32)))


@inner
def below(table: Record, limit: int) -> int:
    table.luck += _STRIDE
    return scramble(table.luck) * limit >> 32


@inner
def fraction(table: Record) -> float:
    table.luck += _STRIDE
    return scramble(table.luck) / 2.0**32


@inner
def whim(number: int) -> float:
    """Noise such that the largest of some log-odds, each with a whim added, is a fair draw by those odds."""
    return _GUMBEL[scramble(number) % _QUANTILES]
