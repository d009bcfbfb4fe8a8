"""The two networks, to and from the text in `weights`."""

import base64
import lzma
import math

import numpy as np

from games.rulesets.kentucky_discard.search.core.bits import Array
from games.rulesets.kentucky_discard.search.core.network import SHAPE

_STEP = 8
"""Weights are stored to the nearest multiple of this, which plays as well and packs smaller."""


def blank() -> Array:
    """Zeros that start on a cache line, so that no row straddles more lines than it must."""
    size = 2 * math.prod(SHAPE)
    spacious = np.zeros(size + 32, np.int16)
    start = -spacious.ctypes.data % 64 // spacious.itemsize
    return spacious[start : start + size].reshape(2, *SHAPE)


def as_text(nets: Array) -> str:
    return base64.b64encode(lzma.compress(np.rint(nets / _STEP).astype("<i2").tobytes())).decode()


def from_text(text: str) -> Array:
    nets = blank()
    nets.flat[:] = np.frombuffer(lzma.decompress(base64.b64decode(text)), "<i2") * _STEP
    return nets
