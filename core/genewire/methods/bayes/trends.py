"""Dropping the same-time links that smoothness in time would explain."""

import numpy as np
from scipy.special import ndtri

from genewire.arrays import Bools, Floats, Ints
from genewire.methods.linear import row_products

# Genes that are less alike in their smoothness than this are as good as independent samples.
_HARMLESS_INFLATION = 1.25
_CHANCE_LINKS_PER_GENE = 0.002
# Fainter terms hold little but the slopes at the two ends, which any two curves share.
_LEAST_POWER = 0.01
_STEEPER = 1.5


class TrendGuard:
    """Whitening divides each gene's cosine terms by their usual size, so that no slow wave and no
    one series outweighs the rest. Related genes still correlate after that."""

    def __init__(self, terms: Floats, power: Floats) -> None:
        n_genes, self.n_terms = terms.shape
        floor = np.maximum(0.2 * np.median(power, axis=1, keepdims=True), _LEAST_POWER)
        white, left = terms / np.sqrt(power + floor), power / (power + floor)
        self.white = white / np.maximum(np.linalg.norm(white, axis=1, keepdims=True), 1e-300)
        self.power, self.left = power, left / np.maximum(left.sum(axis=1, keepdims=True), 1e-300)
        self.errors = -ndtri(_CHANCE_LINKS_PER_GENE / (n_genes - 1))

    def passes(self, sources: Ints, targets: Ints) -> Bools:
        inflation = row_products(self.power, sources, targets) / self.n_terms
        whitened = np.abs(row_products(self.white, sources, targets))
        # A curve with no noise has few terms to judge by, however many points it has.
        # Averaging over neighbours blurs a steep spectrum, which has fewer still than it seems.
        overlap = self.n_terms * row_products(self.left, sources, targets)
        judged_by = self.n_terms / np.maximum(overlap / _HARMLESS_INFLATION, 1) ** _STEEPER
        least = np.tanh(self.errors / np.sqrt(np.maximum(judged_by - 3, 1e-3)))
        return (whitened > least) | (inflation < _HARMLESS_INFLATION)
