"""How the search is compiled. Nothing compiled allocates, so Numba's reference counting is left out."""

from typing import Any

import numpy as np
from numba import njit

Record = Any
"""One element of a structured array, which compiled code reads and writes in place."""

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_INNER_OPTIONS: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}

entry: Any = njit(cache=True, **_OPTIONS)
"""For what Python calls. Its cached code includes all that it calls."""
inner: Any = njit(**_INNER_OPTIONS)
"""For what only compiled code may call: it is quicker to compile, but a call from Python would crash."""


def blank(layout: np.dtype) -> Record:
    return np.zeros(1, layout)[0]
