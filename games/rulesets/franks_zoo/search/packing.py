"""Matrices of weights as text, since the player reads no files. Each row is a step, and a byte for each weight."""

import base64
import zlib

import numpy as np

from games.rulesets.franks_zoo.search.lanes import WIDTH

_ROW = np.dtype([("step", "<f4"), ("steps", "i1", WIDTH)])
_CACHE_LINE = 64


def to_text(matrix: np.ndarray, finest: float) -> str:
    rows = np.zeros(len(matrix), _ROW)
    rows["step"] = np.maximum(np.abs(matrix).max(axis=1) / 127, finest)
    rows["steps"] = np.round(matrix / rows["step"][:, None])
    return base64.b64encode(zlib.compress(rows.tobytes(), 9)).decode()


def from_text(text: str) -> np.ndarray:
    rows = np.frombuffer(zlib.decompress(base64.b64decode(text)), _ROW)
    return aligned(rows["step"][:, None] * rows["steps"])


def aligned(matrix: np.ndarray) -> np.ndarray:
    """A float32 copy whose rows begin on cache lines, where they are read fastest."""
    room = np.empty(matrix.size + _CACHE_LINE, np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    copy = room[start : start + matrix.size].reshape(matrix.shape)
    copy[:] = matrix
    return copy
