"""Dropping the same-time links that smoothness in time would explain."""

import numpy as np
from scipy.special import ndtri

from genewire.arrays import Bools, Floats, Ints

# Genes that are less alike in their smoothness than this are as good as independent samples.
_HARMLESS_INFLATION = 1.25
_CHANCE_LINKS_PER_GENE = 0.002
_BLOCK_CELLS = 2_000_000


class TrendGuard:
    """Whitening divides each gene's cosine terms by their usual size, so that no slow wave and no
    one series outweighs the rest. Related genes still correlate after that."""

    def __init__(self, terms: Floats, power: Floats) -> None:
        n_genes, self.n_terms = terms.shape
        white = terms / np.sqrt(power + 0.2 * np.median(power, axis=1, keepdims=True) + 1e-9)
        self.white = white / np.maximum(np.linalg.norm(white, axis=1, keepdims=True), 1e-300)
        self.power = power
        self.least = least_correlation(n_genes, self.n_terms)

    def passes(self, sources: Ints, targets: Ints) -> Bools:
        inflation = row_products(self.power, sources, targets) / self.n_terms
        whitened = np.abs(row_products(self.white, sources, targets))
        return (whitened > self.least) | (inflation < _HARMLESS_INFLATION)


def least_correlation(n_genes: int, n_samples: int) -> float:
    """The correlation that hardly any pair of unrelated genes reaches in independent samples."""
    errors = -ndtri(_CHANCE_LINKS_PER_GENE / (n_genes - 1))
    return float(np.tanh(errors / np.sqrt(n_samples - 3)))


def row_products(rows: Floats, one: Ints, other: Ints) -> Floats:
    blocks = np.array_split(np.array([one, other]), 1 + one.size * rows.shape[1] // _BLOCK_CELLS, 1)
    return np.concatenate([np.vecdot(rows[first], rows[second]) for first, second in blocks])
