"""Pearson, Spearman and partial correlations of one resample."""

import numpy as np
from scipy.special import stdtrit

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.pairwise.options import CorrelationOptions
from genewire.methods.pairwise.pairs import Pairing, strongest
from genewire.methods.pairwise.ranks import Ranker
from genewire.resample.edges import Edges
from genewire.resample.spectra import usual_inflation


class CorrelationFitter:
    def __init__(self, data: Prepared, options: CorrelationOptions) -> None:
        self.options, self.pairing = options, Pairing(data)
        self.values = data.values[self.pairing.order]
        self.ranker = Ranker(self.values) if options.measure == "spearman" else None
        freedom = max(data.values.shape[1] / usual_inflation(data) - 2 - len(data.covariates), 1)
        t = -stdtrit(freedom, min(options.alpha / self.pairing.n_pairs, 1) / 2)
        self.least = float(t / np.sqrt(freedom + t**2))

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        rows = unit_rows(self.ranker.ranks(weights) if self.ranker else self.values, weights)
        least = self.least
        if self.options.measure == "partial":
            rows, scale = partial_factors(rows, shrinkage(rows, weights[weights > 0]))
            least *= scale
        single = rows.astype(np.float32)
        blocks = ((own, single[own] @ single[own.start :].T) for own in self.pairing.blocks())
        pairs = strongest(blocks, least, self.options.max_links or 1)
        return self.pairing.edges(pairs._replace(value=np.clip(pairs.value, -1, 1)))


def unit_rows(values: Floats, weights: Ints) -> Floats:
    """Rows over the drawn samples whose products are correlations. A constant gene's is 0."""
    drawn, taken = values[:, weights > 0], weights[weights > 0]
    rows = drawn - drawn[:, :1]
    rows -= (rows @ taken / taken.sum())[:, None]
    rows *= np.sqrt(taken)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300))


def shrinkage(rows: Floats, taken: Ints) -> float:
    """Schäfer and Strimmer's intensity: the correlations' total variance over their total square.
    Both sums are had from the samples' side, with no matrix of pairs."""
    n, squares = taken.sum(), rows**2
    gram = rows.T @ rows if rows.shape[1] < len(rows) else rows @ rows.T
    total = (gram**2).sum() - (squares.sum(axis=1) ** 2).sum()
    products = ((squares.sum(axis=0) ** 2 - (squares**2).sum(axis=0)) / taken).sum()
    return float(np.clip((n * products - total) / (n - 1) / max(total, 1e-300), 1e-6, 0.999))


def partial_factors(rows: Floats, intensity: float) -> tuple[Floats, float]:
    """Rows whose products are the partial correlations of the shrunken matrix, by Woodbury's
    identity; and how far those of unrelated genes spread, relative to plain correlations."""
    if rows.shape[1] < len(rows):
        sizes, axes = np.linalg.eigh(rows.T @ rows)
        factors = rows @ axes
    else:
        sizes, axes = np.linalg.eigh(rows @ rows.T)
        factors = axes * np.sqrt(np.maximum(sizes, 0))
    shrunk = (1 - intensity) * np.maximum(sizes, 0) + intensity
    precision = np.maximum(1 - factors**2 @ ((1 - intensity) / shrunk), 1e-12)
    scale = (1 - intensity) * intensity * np.median(factors**2 @ shrunk**-2 / precision)
    return factors * np.sqrt((1 - intensity) / shrunk / precision[:, None]), float(scale)
