"""The expert and the plain network, as they were first trained and as they are now."""

import numpy as np

from games.engine.search import weights
from games.engine.search.jit import Array
from games.rulesets.kentucky_discard.ai import VERSIONS
from games.rulesets.kentucky_discard.ai.core.network import BLOCKS


def from_arrays(arrays: weights.Arrays) -> Array:
    """The first weights have no bidder."""
    nets = arrays["nets"]
    return weights.aligned(np.pad(nets, [(0, 0), (0, BLOCKS - nets.shape[1]), (0, 0), (0, 0)]))


FIRST, NEWEST = (from_arrays(weights.shipped(__package__, VERSIONS[place].weights)) for place in (0, -1))
