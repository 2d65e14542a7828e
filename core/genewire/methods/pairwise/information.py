"""Mutual information of one resample, with the CLR correction and ARACNe's pruning."""

from collections.abc import Iterator

import numpy as np
from scipy.special import chdtri

from genewire.arrays import Bools, Floats, Ints, Levels
from genewire.data.prepared import Prepared
from genewire.methods.linear import row_products
from genewire.methods.pairwise.correlation import unit_rows
from genewire.methods.pairwise.counting import Binned, weakest_of_triangles
from genewire.methods.pairwise.options import InformationOptions
from genewire.methods.pairwise.pairs import Block, Pairing, Pairs, strongest
from genewire.methods.pairwise.ranks import Ranker
from genewire.resample.edges import Edges
from genewire.resample.spectra import usual_inflation

_LEAST_CLR = 2.0


def equal_count_bins(ranks: Floats, n_bins: int) -> Levels:
    return np.minimum(ranks * n_bins, n_bins - 1).astype(np.uint8)


class InformationFitter:
    def __init__(self, data: Prepared, options: InformationOptions) -> None:
        self.options, self.pairing = options, Pairing(data)
        values, n_bins = data.values[self.pairing.order], options.bins or 2
        self.ranks = Ranker(values).ranks(np.ones(values.shape[1], np.int64))
        self.bins = equal_count_bins(self.ranks, n_bins)
        for row in range(len(values) if data.discrete else 0):
            states, numbered = np.unique(values[row], return_inverse=True)
            if states.size <= n_bins:
                self.bins[row] = numbered
        # For unrelated genes, 2 n times the information has a chi-squared distribution.
        freedom, twice_n = (n_bins - 1) ** 2, 2 * values.shape[1]
        excess = chdtri(freedom, min(options.alpha / self.pairing.n_pairs, 1)) - freedom
        self.bias = freedom / twice_n
        self.least = self.bias + excess * usual_inflation(data) ** 0.5 / twice_n

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        binned = Binned(np.repeat(self.bins, weights, axis=1))
        sums = np.zeros((2, self.pairing.n_genes))

        def blocks() -> Iterator[tuple[slice, Block]]:
            for rows in self.pairing.blocks():
                block = binned.information(rows)
                for total, powers in zip(sums, (block, block**2), strict=True):
                    total[rows] += powers.sum(axis=1)
                    total[rows.start :] += powers.sum(axis=0)
                yield rows, block

        # Repeated samples add as much information again as sampling does.
        least = self.least + self.bias * (weights > 1).any()
        pairs = strongest(blocks(), max(least, 1e-6), self.options.max_links or 1)
        kept = np.ones(pairs.value.size, np.bool_)
        if self.options.aracne:
            kept &= ~indirect(pairs, self.pairing.n_genes, self.options.tolerance)
        if self.options.clr:
            kept &= self._clr(pairs, sums) >= _LEAST_CLR
        pairs = pairs.take(np.flatnonzero(kept))
        falling = row_products(unit_rows(self.ranks, weights), pairs.first, pairs.second) < 0
        return self.pairing.edges(pairs._replace(value=np.where(falling, -1, 1) * pairs.value))

    def _clr(self, pairs: Pairs, sums: Floats) -> Floats:
        """How far each pair stands out among all the pairs of both its genes."""
        n_genes, n_regulators = self.pairing.n_genes, self.pairing.n_regulators
        mean, square = sums / np.where(np.arange(n_genes) < n_regulators, n_genes - 1, n_regulators)
        spread = np.sqrt(np.maximum(square - mean**2, 1e-12))
        scores = (np.maximum(pairs.value - mean[ends], 0) / spread[ends] for ends in pairs[:2])
        return np.asarray(np.hypot(*scores))


def indirect(pairs: Pairs, n_genes: int, tolerance: float) -> Bools:
    """The data processing inequality: a path through a third gene can explain these."""
    genes, others = np.r_[pairs.first, pairs.second], np.r_[pairs.second, pairs.first]
    order, weakest = np.argsort(genes, kind="stable"), np.empty(genes.size, np.bool_)
    starts, values = np.searchsorted(genes[order], np.arange(n_genes + 1)), np.tile(pairs.value, 2)
    weakest[order] = weakest_of_triangles(starts, others[order], values[order], 1 / (1 - tolerance))
    return weakest[: pairs.first.size]
