"""Names for the array types that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Bits = NDArray[np.uint64]
Levels = NDArray[np.uint8]


def standardised(values: Floats) -> Floats:
    """Rows of mean 0 and variance 1. A constant row is all 0."""
    centred = np.ascontiguousarray(values - values.mean(axis=1, keepdims=True))
    spread = centred.std(axis=1, ddof=1, keepdims=True)
    return np.asarray(centred / np.where(spread > 0, spread, 1))
