"""How much support a link needs in each resample.

The bars are spread evenly from 0 to 1, so the share of resamples that hold a link is its mean
support. With one fixed bar, all strong links would tie at 1 and all weak ones at 0.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats

# Multiples of these spread evenly however few are taken, which a provisional network needs.
_STRIDES = np.array([[(5**0.5 - 1) / 2], [2**0.5 - 1]])
_LOWEST = 0.01


class Bars(NamedTuple):
    link: float
    arrow: float
    """For the lead of one direction over the other, as a share of both."""


MIDWAY = Bars(0.5, 0.5)


def bars_of(resample: int, resamples: int) -> Bars:
    link, arrow = _spread(resamples)[:, resample]
    return Bars(max(link, _LOWEST), arrow)


@lru_cache(8)
def _spread(resamples: int) -> Floats:
    places = ((0.5 + _STRIDES * np.arange(resamples)) % 1).argsort().argsort()
    return np.asarray((places + 0.5) / resamples)
