"""The pairs of genes that any member may vote for."""

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.resample.tally import pair_genes, pair_keys


class Pairs:
    """A vote is an array of two rows: for first -> second, and for second -> first."""

    def __init__(self, sources: Ints, targets: Ints) -> None:
        self.keys = np.unique(pair_keys(sources, targets), return_counts=True)[0]
        self.first, self.second = np.array(pair_genes(self.keys), np.int64)
        self.sources = np.array([self.first, self.second])
        self.targets = self.sources[::-1]
        self.size = self.keys.size

    def among(self, keys: Ints) -> Ints:
        """The pairs that have these keys, where there are any."""
        places = np.searchsorted(self.keys, keys).clip(max=self.size - 1)
        return np.asarray(places[self.keys[places] == keys])

    def places(self, sources: Ints, targets: Ints) -> Ints:
        """Where each edge stands in a flattened vote."""
        found = np.searchsorted(self.keys, pair_keys(sources, targets))
        return np.asarray(found + self.size * (sources > targets))

    def vote(self, places: Ints, support: Floats) -> Floats:
        summed = np.bincount(places, support, 2 * self.size).astype(float, copy=False)
        return np.minimum(summed, 1).reshape(2, self.size)


def saturating(scores: Floats, half: float) -> Floats:
    """Support for a standard score: 1/2 at `half`. It nears 1 slowly, so strong links differ."""
    powers = np.square(np.square(scores))
    return powers / (powers + half**4)
