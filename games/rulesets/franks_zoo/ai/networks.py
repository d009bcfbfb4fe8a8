"""The network and the styles, as they were first trained and as they are now."""

import numpy as np

from games.engine.search import weights
from games.rulesets.franks_zoo.ai import VERSIONS, features, network
from games.rulesets.franks_zoo.ai.sampler import PRIOR, Weights
from games.rulesets.franks_zoo.ai.styles import EXPERT

_STRONG = 0.4
"""The chance, before any evidence, that a seat is a strong player. Most seats hold one of the characters."""


def _with_every_row(matrix: np.ndarray) -> np.ndarray:
    return weights.aligned(np.insert(matrix, [features.COMPANY] * (network.ROWS - len(matrix)), 0, axis=0))


def from_arrays(arrays: weights.Arrays) -> Weights:
    # In single precision, NumPy's exponential differs in its last bit from one processor to the next.
    factors = np.exp(arrays["styles"].astype(float))
    factors[PRIOR] *= (1 - _STRONG) / (1 - factors[PRIOR, EXPERT])
    factors[PRIOR, EXPERT] = _STRONG
    own, first = (_with_every_row(each["network"]) for each in (arrays, _first))
    return own, first, np.ascontiguousarray(arrays["styles"].T), weights.aligned(factors.astype(np.float32))


_first, _newest = (weights.shipped(__package__, VERSIONS[place].weights) for place in (0, -1))
FIRST, NEWEST = from_arrays(_first), from_arrays(_newest)
