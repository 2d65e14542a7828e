"""A prepared matrix as the models see it."""

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.sem.condition import Condition, Rules, orthonormal
from genewire.methods.sem.design import conditions_of, units_of
from genewire.methods.sem.options import SemOptions

_LINKED_Z = 3.0
# A resample that leaves a condition fewer samples is replaced by the whole condition.
_LEAST_DISTINCT = 3


class Study:
    """Genes have one scale for both conditions, as a scale for each would make differences."""

    def __init__(self, data: Prepared, options: SemOptions, *, joint: bool) -> None:
        conditions, units = conditions_of(data), units_of(data, joint=joint)
        self._first = np.unique(units, return_index=True)[1]
        n_genes, n_samples = len(data.genes), self._first.size
        self._groups = conditions[self._first] if joint else np.zeros(n_samples, np.int64)
        nuisance = np.vstack([np.eye(conditions.max() + 1)[:, conditions], *data.covariates])
        self._nuisance = _averaged(nuisance, units)
        basis = orthonormal(self._nuisance)
        self._expression, self.scales = _standardised(_averaged(data.values, units), basis)
        dosages = np.empty((0, n_samples)) if data.dosages is None else data.dosages[:, self._first]
        self._markers = _standardised(np.vstack([dosages, np.zeros(n_samples)]), basis)[0]
        own = np.full((n_genes, max([1, *map(len, data.eqtls)])), len(dosages))
        for gene, rows in enumerate(data.eqtls):
            own[gene, : len(rows)] = rows
        correlation = np.abs(self._markers @ self._markers.T) / n_samples
        linked = correlation >= min(0.9, _LINKED_Z / np.sqrt(np.bincount(self._groups).min()))
        allowed = np.isin(np.arange(n_genes), data.regulators or np.arange(n_genes))
        self._rules = Rules(
            own,
            linked[own].any(axis=1),
            allowed,
            np.array(data.doubt) / self.scales**2,
            options.max_parents or 1,
            options.sparsity or 1.0,
        )

    def conditions(self, weights: Ints) -> list[Condition]:
        """Each condition's samples, taken `weights` times, with means and covariates removed."""
        conditions = []
        for group in range(self._groups.max() + 1):
            counts = weights[self._first] * (self._groups == group)
            if np.count_nonzero(counts) < _LEAST_DISTINCT:
                counts = (self._groups == group).astype(np.int64)
            taken = np.repeat(np.arange(counts.size), counts)
            whole = Condition(
                np.take(self._expression, taken, axis=1),
                np.take(self._markers, taken, axis=1),
                float(taken.size),
                float(taken.size**2 / (counts @ counts)),
                self._rules,
            )
            conditions.append(whole.without(orthonormal(self._nuisance[:, taken])))
        return conditions


def _averaged(values: Floats, units: Ints) -> Floats:
    sizes = np.bincount(units)
    if sizes.size == units.size:
        return values
    together = values[:, np.argsort(units, kind="stable")]
    return np.asarray(np.add.reduceat(together, np.cumsum(sizes) - sizes, axis=1) / sizes)


def _standardised(values: Floats, basis: Floats) -> tuple[Floats, Floats]:
    """Rows with nothing left beside the `basis` become 0."""
    left = values - values @ basis.T @ basis
    scales = left.std(axis=1)
    scales[scales <= 1e-9 * np.abs(values).max(axis=1)] = np.inf
    return left / scales[:, None], np.where(np.isinf(scales), 1.0, scales)
