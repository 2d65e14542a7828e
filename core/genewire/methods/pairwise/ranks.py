"""Ranks within a resample, from one sorting of the whole data."""

import numpy as np

from genewire.arrays import Floats, Ints


class Ranker:
    def __init__(self, values: Floats) -> None:
        self.order = values.argsort(axis=1, kind="stable")
        ordered, places = np.take_along_axis(values, self.order, axis=1), np.arange(values.shape[1])
        opens = np.diff(ordered, prepend=-np.inf) > 0
        closes = np.diff(ordered, append=np.inf) > 0
        first = np.maximum.accumulate(np.where(opens, places, 0), axis=1)
        last = np.minimum.accumulate(np.where(closes, places, places.size)[:, ::-1], axis=1)[
            :, ::-1
        ]
        back, offsets = (
            self.order.argsort(axis=1),
            (places.size + 1) * np.arange(len(values))[:, None],
        )
        self.below = np.take_along_axis(first, back, axis=1) + offsets
        self.through = np.take_along_axis(last, back, axis=1) + offsets + 1

    def ranks(self, weights: Ints) -> Floats:
        """Each value's place from 0 to 1. Equal values share the middle of their places."""
        totals = np.pad(np.cumsum(weights[self.order], axis=1), [(0, 0), (1, 0)]).ravel()
        return np.asarray((totals[self.below] + totals[self.through]) / (2 * weights.sum()))
