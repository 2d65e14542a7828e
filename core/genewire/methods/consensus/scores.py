"""The scale on which same-time members see the values."""

import numpy as np
from scipy.special import ndtri

from genewire.arrays import Floats, standardised
from genewire.methods.pairwise.ranks import Ranker

MOST_SAMPLES = 1000
"""More samples count as this many. They would only show ever smaller faults of a linear model."""
_LEEWAY = 0.5
_BLOCK_CELLS = 1_000_000


def tamed(values: Floats) -> Floats:
    """Halfway between standard scores and normal scores of the ranks, and never far from the
    latter. One wild value then makes no link, while a real jump still counts for more than a rank.
    """
    everyone, result = np.ones(values.shape[1], np.int64), np.empty(values.shape)
    for rows in np.array_split(np.arange(len(values)), 1 + values.size // _BLOCK_CELLS):
        normal = standardised(ndtri(Ranker(values[rows]).ranks(everyone)))
        plain = np.clip(standardised(values[rows]), normal - _LEEWAY, normal + _LEEWAY)
        result[rows] = standardised(normal + plain)
    return result
