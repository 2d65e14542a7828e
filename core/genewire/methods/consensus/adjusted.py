"""Correlation, with what many genes share taken out.

With the genes as unit rows X and H = X (X'X + ridge)^-1 X', the measure for two genes is

    H_ij / sqrt(H_ii (1 - H_ii) H_jj (1 - H_jj))

With many samples that is their partial correlation. With many genes it is their correlation once
the samples are whitened, so that no batch or broad response outweighs the rest.
"""

import numpy as np
from scipy.linalg.lapack import dtrtri
from scipy.sparse import csr_array

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.bayes.candidates import most_correlated
from genewire.methods.bayes.knowledge import Knowledge
from genewire.methods.consensus.pairs import Pairs, saturating
from genewire.methods.consensus.scores import MOST_SAMPLES
from genewire.methods.linear import row_products
from genewire.methods.pairwise.correlation import shrinkage, unit_rows

_NO_PAIRS = np.empty((0, 2), np.int64)
_BACKGROUND_SOURCES, _BACKGROUND_PRIOR, _BACKGROUND_CAP = 256, 10, 4.0
# Whitening also hides the links within a large module, so plain correlation keeps a say. Any two
# genes correlate a little, so beyond some number, more samples make that no better evidence.
_PLAIN_SHARE, _PLAIN_FREEDOM = 0.25, 60
_COMPANIONS, _COMPANION_DOUBT = 5, 0.02


class AdjustedCorrelation:
    def __init__(self, data: Prepared, knowledge: Knowledge) -> None:
        """Takes standardised values."""
        self.data, self.knowledge = data, knowledge
        n_genes, n_samples = data.values.shape
        everyone = np.ones(n_samples, np.int64)
        intensity = max(shrinkage(unit_rows(data.values, everyone), everyone), 1e-4)
        self.ridge = intensity / (1 - intensity) * max(1, n_genes / n_samples)
        self.by_samples = n_samples < n_genes
        self.sign = 1 if self.by_samples else -1
        self.freedom = max(min(n_samples, MOST_SAMPLES) - len(data.covariates) - 3, 1)
        self.whole = self._factors(self._rows(everyone, np.random.default_rng(0)))
        self.companions = self._companions()
        self.background = self._background()
        # About one gene in fifty has a regulator this strong by luck.
        self.half = float(np.sqrt(2 * np.log(50 * max(knowledge.may_regulate.sum(), 20))))

    def best_sources(self, size: int) -> Ints:
        return most_correlated(self.whole, self.whole, self.knowledge.permits, _NO_PAIRS, size)

    def join(self, pairs: Pairs) -> None:
        """A pair's background is its target's, or the mean of the two if either may be that."""
        regulates = self.knowledge.may_regulate[pairs.sources]
        logs = np.log(self.background[pairs.targets]) * regulates
        self.pairs, self.pair_background = pairs, np.exp(logs.sum(axis=0) / regulates.sum(axis=0))

    def vote(self, weights: Ints, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Each pair's support, and its adjusted correlation."""
        rows, ends = self._rows(weights, rng), (self.pairs.first, self.pairs.second)
        factors = self._factors(rows)
        pooled = correlations = self.sign * row_products(factors, *ends)
        if self.companions is not None:
            pooled = self.sign * row_products(self._pooled(factors), *ends)
        adjusted = _scores(pooled, self.freedom) / self.pair_background
        plain = _scores(row_products(rows, *ends), min(self.freedom, _PLAIN_FREEDOM))
        scores = adjusted + _PLAIN_SHARE * (plain - adjusted)
        # Without the larger of each gene's two divisors, the measure lies between -1 and 1.
        leverage = 1 / np.maximum(np.vecdot(factors, factors), 1)
        bounds = np.sqrt(np.maximum(leverage, 1 - leverage))
        strengths = correlations * bounds[ends[0]] * bounds[ends[1]]
        return saturating(scores, self.half), np.clip(strengths, -1, 1)

    def _factors(self, rows: Floats) -> Floats:
        """Rows whose products, times `sign`, are the measure."""
        gram = rows.T @ rows if self.by_samples else rows @ rows.T
        gram[np.diag_indices(len(gram))] += self.ridge
        whitener = dtrtri(np.linalg.cholesky(gram).T)[0]
        factors = rows @ whitener if self.by_samples else whitener * np.sqrt(self.ridge)
        leverage = np.vecdot(factors, factors)
        return np.asarray(factors / np.sqrt(np.maximum(leverage * (1 - leverage), 1e-12))[:, None])

    def _rows(self, weights: Ints, rng: np.random.Generator) -> Floats:
        """A filled value lacks noise, and would tie its gene to those that it was filled from."""
        values, filled = self.data.values, self.data.filled
        if filled is None:
            return unit_rows(values, weights)
        spread, counts = np.array(self.data.doubt), filled.sum(axis=1)
        spread = np.sqrt(spread * values.shape[1] / np.maximum(counts, 1))
        noisy = values.copy()
        noisy[filled] += np.repeat(spread, counts) * rng.standard_normal(counts.sum())
        return unit_rows(noisy, weights)

    def _companions(self) -> csr_array | None:
        """Two genes that are no regulators and go together must share one. So each such gene
        borrows evidence from its closest few."""
        targets = np.flatnonzero(~self.knowledge.may_regulate)
        if targets.size <= _COMPANIONS:
            return None
        own = self.whole[targets]
        closest = most_correlated(own, own, np.not_equal, _NO_PAIRS, _COMPANIONS).ravel()
        rows = np.repeat(np.arange(targets.size), _COMPANIONS)
        likeness = row_products(own, rows, closest) * self.sign
        shares = np.maximum(likeness, 0) ** 3
        shares /= np.bincount(rows, shares)[rows] + _COMPANION_DOUBT
        return csr_array((shares, (targets[rows], targets[closest])), (len(self.whole),) * 2)

    def _pooled(self, factors: Floats) -> Floats:
        if self.companions is None:
            return factors
        pooled = factors + self.companions @ factors
        lengths = np.vecdot(factors, factors) / np.maximum(np.vecdot(pooled, pooled), 1e-300)
        return np.asarray(pooled * np.sqrt(lengths)[:, None])

    def _background(self) -> Floats:
        """The usual size of each gene's scores. One like every regulator singles out none."""
        sources = np.flatnonzero(self.knowledge.may_regulate)
        sources = sources[:: -(-sources.size // _BACKGROUND_SOURCES)]
        scores = _scores(self.whole[sources] @ self._pooled(self.whole).T, self.freedom)
        scores[np.arange(sources.size), sources] = 1
        squares = (np.minimum(np.abs(scores), _BACKGROUND_CAP) ** 2).sum(axis=0)
        return np.asarray(
            np.sqrt((squares + _BACKGROUND_PRIOR) / (sources.size + _BACKGROUND_PRIOR))
        )


def _scores(correlations: Floats, freedom: int) -> Floats:
    return np.asarray(np.arctanh(np.clip(correlations, -0.99, 0.99)) * np.sqrt(freedom))
