"""The safe procedure: hidden factors are removed before the search, and edges tested after it."""

import numpy as np

from genewire.arrays import Bools, Floats
from genewire.methods.sem.condition import Condition, orthonormal
from genewire.methods.sem.instruments import confirm, estimate

CONFIRMING_Z = 3.0
_SCREENING_Z = 2.0
_ROUNDS = 2


def cleaned(condition: Condition) -> Condition:
    """Without the factors that the residuals of the network share."""
    clean = condition
    for _ in range(_ROUNDS):
        factors = _factors(condition, confirm(condition, clean.stepwise, _SCREENING_Z))
        if not len(factors):
            return condition
        clean = condition.without(factors)
    return clean


def _factors(condition: Condition, weights: Floats) -> Floats:
    """Principal components of the residuals that stand above the edge of pure noise."""
    n_genes, n_samples = condition.expression.shape
    residuals = condition.residuals(weights)
    narrow = residuals if n_genes < n_samples else residuals.T
    sizes, axes = np.linalg.eigh(narrow @ narrow.T)
    edge = 1.1 * (1 + np.sqrt(n_genes / condition.effective)) ** 2
    leading = axes.T[::-1][: min(np.count_nonzero(sizes > edge), n_samples // 10)]
    return orthonormal(leading @ residuals) if len(leading) and n_genes < n_samples else leading


def tested(conditions: list[Condition], weights: Floats) -> tuple[Bools, Bools]:
    """Which edges are confirmed in some condition, and which are confirmed to differ."""
    passed = [confirm(c, w, CONFIRMING_Z) for c, w in zip(conditions, weights, strict=True)]
    confirmed = (passed[0] != 0) | (passed[-1] != 0)
    if len(conditions) == 1:
        return confirmed, np.zeros_like(confirmed)
    (first, error), (second, other_error) = (
        estimate(c, w, confirmed, 0.0) for c, w in zip(conditions, passed, strict=True)
    )
    apart = np.abs(first - second) >= CONFIRMING_Z * np.sqrt(error**2 + other_error**2)
    return confirmed, apart & (error > 0) & (other_error > 0)
