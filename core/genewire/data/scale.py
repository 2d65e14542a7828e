"""Tell from the values themselves whether they are counts, intensities, logs or states."""

from typing import Literal

import numpy as np

from genewire.arrays import Floats

Scale = Literal["counts", "linear", "log", "standardised", "discrete"]

_MOST_STATES = 16
# 2**30 is above any intensity or count, so a log is below this.
LARGEST_LOG = 30.0
_SAMPLED_CELLS = 2_000_000


def detect_scale(values: Floats) -> Scale:
    """Judge a matrix with genes in rows. The order of its rows and columns plays no part."""
    if values.size > _SAMPLED_CELLS:
        by_height = np.argsort(np.fmax.reduce(values, axis=1), kind="stable")
        values = values[by_height[:: -(values.size // _SAMPLED_CELLS)]]
    seen = values[np.isfinite(values)]
    if not seen.size:
        return "linear"
    low, high = seen.min(), seen.max()
    if (seen == np.rint(seen)).all():
        if high - low < _MOST_STATES and not _sparse_counts(seen):
            return "discrete"
        if low >= 0:
            return "counts"
    if low < 0 and _standardised(values):
        return "standardised"
    if is_skewed_and_large(seen):
        return "linear"
    # Logs are centred on zero or spread over many units; what is left is on a scale of its own.
    small_and_positive = low >= 0 and high < 4 and np.median(seen) < 1
    return "linear" if small_and_positive or np.quantile(seen, 0.99) > LARGEST_LOG else "log"


def is_skewed_and_large(values: Floats) -> bool:
    """Whether values look like raw intensities: too large for logs, and seldom below zero."""
    seen = values[np.isfinite(values)]
    return bool(seen.size and seen.max() > LARGEST_LOG and _mostly_positive(seen))


def _mostly_positive(seen: Floats) -> bool:
    if seen.min() >= 0:
        # One stray cell, such as a code for "missing", does not make logs into intensities.
        return bool(np.quantile(seen, 0.999, method="lower") > LARGEST_LOG)
    # Background subtraction leaves some intensities a little below zero.
    lowest, highest = np.quantile(seen, [0.01, 0.99])
    return bool(highest > 100 and highest > -10 * lowest)


def _sparse_counts(seen: Floats) -> bool:
    """Shallow sequencing: mostly zeros, and a long thin tail."""
    return bool(seen.min() == 0 and seen.max() > 5 and (seen == 0).mean() > 0.6)


def _standardised(values: Floats) -> bool:
    rows = values[np.isfinite(values).sum(axis=1) > 1]
    rows = np.where(np.isfinite(rows), rows, np.nan)
    if not rows.size:
        return False
    means, spreads = np.nanmean(rows, axis=1), np.nanstd(rows, axis=1)
    return bool(np.median(np.abs(means)) < 0.05 and np.median(np.abs(spreads - 1)) < 0.12)
