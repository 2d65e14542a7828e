"""Tell from the values themselves whether they are counts, intensities, logs or states."""

from typing import Literal

import numpy as np

from genewire.arrays import Floats

Scale = Literal["counts", "linear", "log", "standardised", "discrete"]

_MOST_STATES = 16
# Cycle thresholds and log2 protein intensities reach about 40; logs of counts stay far lower.
_LARGEST_LOG, _LARGEST_LOG_OF_COUNTS = 50.0, 30.0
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
    if is_skewed_and_large(values):
        return "linear"
    # Logs are centred on zero or spread over many units; what is left is on a scale of its own.
    small_and_positive = low >= 0 and high < 4 and np.median(seen) < 1
    return "linear" if small_and_positive or np.quantile(seen, 0.9) > _LARGEST_LOG else "log"


def is_skewed_and_large(values: Floats) -> bool:
    """Whether values look like raw intensities: too large for logs, and seldom below zero."""
    seen = values[np.isfinite(values)]
    if not seen.size:
        return False
    lowest, low, median, high, highest = np.quantile(seen, [0.01, 0.1, 0.5, 0.9, 0.99])
    if seen.min() < 0:
        # Background subtraction leaves some intensities a little below zero.
        return bool(highest > 100 and highest > -10 * lowest)
    ceiling = _LARGEST_LOG if median > 5 else _LARGEST_LOG_OF_COUNTS
    # A stray cell or row, such as each sample's age, does not make logs into intensities.
    large_genes = (np.fmax.reduce(values, axis=1) > ceiling).sum()
    return bool(large_genes >= max(2, 0.002 * len(values)) and not (low > 2 and high < 20))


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
