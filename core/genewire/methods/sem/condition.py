"""The samples of one condition in one resample, and the sums that the methods need of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.methods.sem.algebra import Moments
from genewire.methods.sem.stepwise import edge_cost, stepwise

# Added to each variance, so that copies of a gene and genes without noise stay invertible.
_JITTER = 1e-8

Value = TypeVar("Value")


class _Once(Generic[Value]):
    """`cached_property` without the lock that makes all threads take turns in Python 3.11."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: object) -> Value:
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


@dataclass(frozen=True, eq=False)
class Rules:
    """What all resamples share."""

    own: Ints
    """Each gene's markers, padded with a last marker that is all zeros."""
    linked: Bools
    """For each gene, the markers that are correlated with one of its own."""
    allowed: Bools
    doubt: Floats
    max_parents: int
    sparsity: float


@dataclass(frozen=True, eq=False)
class Condition:
    expression: Floats
    markers: Floats
    freedom: float
    """The samples, less what was regressed out."""
    effective: float
    """How many independent samples these are worth, which in a resample is about half."""
    rules: Rules

    def without(self, basis: Floats) -> "Condition":
        """With the orthonormal rows of `basis` regressed out of genes and markers."""
        return replace(
            self,
            expression=self.expression - self.expression @ basis.T @ basis,
            markers=self.markers - self.markers @ basis.T @ basis,
            freedom=max(self.freedom - len(basis), 2.0),
        )

    @_Once
    def own_basis(self) -> tuple[Floats, Floats]:
        """An orthonormal basis of each gene's markers, and the mixtures of them that give it.
        A marker that adds nothing gives a row of zeros."""
        basis = self.markers[self.rules.own]
        n_genes, most, _ = basis.shape
        mixture = np.tile(np.eye(most), (n_genes, 1, 1))
        for new in range(most):
            for earlier in range(new):
                overlap = np.vecdot(basis[:, new], basis[:, earlier])[:, None]
                basis[:, new] -= overlap * basis[:, earlier]
                mixture[:, new] -= overlap * mixture[:, earlier]
            length = np.linalg.norm(basis[:, new], axis=1, keepdims=True)
            length[length < 1e-6] = np.inf
            basis[:, new] /= length
            mixture[:, new] /= length
        return basis, mixture

    def own_effects(self, residuals: Floats, genes: Ints) -> tuple[Floats, Floats]:
        """F and F X, for the `genes` whose rows of A Y are `residuals`."""
        basis, mixture = (part[genes] for part in self.own_basis)
        along = np.einsum("imn,in->im", basis, residuals)
        return np.einsum("im,imq->iq", along, mixture), np.einsum("im,imn->in", along, basis)

    def residuals(self, weights: Floats) -> Floats:
        """Y - BY - FX, with rows of length 1."""
        left = self.expression - weights @ self.expression
        left -= self.own_effects(left, np.arange(len(left)))[1]
        return left / np.maximum(np.linalg.norm(left, axis=1, keepdims=True), 1e-6)

    @_Once
    def moments(self) -> Moments:
        basis, n_genes = self.own_basis[0], len(self.expression)
        gram = self.expression @ self.expression.T
        gram.flat[:: n_genes + 1] += self.freedom * (self.rules.doubt + _JITTER)
        explained = basis.reshape(-1, basis.shape[2]) @ self.expression.T
        return Moments(
            gram[None],
            gram.diagonal()[None].copy(),
            explained.reshape(1, n_genes, -1, n_genes),
            np.array([self.freedom]),
            self.rules.allowed,
        )

    @_Once
    def stepwise(self) -> Floats:
        cost = self.rules.sparsity * edge_cost(len(self.expression), self.freedom)
        return stepwise(self.moments, self._ridge(), cost, self.rules.max_parents)

    def _ridge(self) -> Floats:
        """Each gene regressed on all others: on their genetic parts, if there are samples enough.
        One inverse gives every row, with a correction of low rank for the gene's own markers."""
        gram, explained = self.moments.gram[0], self.moments.explained[0]
        n_markers, variances = len(self.markers) - 1, self.moments.variances[0]
        if 0 < n_markers < self.freedom / 1.2:
            cross = self.markers @ self.expression.T
            spread = self.markers @ self.markers.T + 1e-6 * np.eye(n_markers + 1)
            genetic = cross.T @ np.linalg.solve(spread, cross)
            inverse = np.linalg.inv(genetic + np.diag(0.001 * variances + 1e-5))
        elif self.expression.shape[1] < len(gram) / 2:
            added = 1.01 * variances + 1e-5 - np.vecdot(self.expression, self.expression)
            inverse = inverse_of_low_rank(self.expression, added)
        else:
            inverse = np.linalg.inv(gram + np.diag(0.01 * variances + 1e-5))
        through = (explained.reshape(-1, len(gram)) @ inverse).reshape(explained.shape)
        core = np.eye(explained.shape[1]) - through @ explained.mT
        shares = np.linalg.solve(core, np.einsum("imi->im", through)[..., None])
        rows = inverse + (shares * through).sum(axis=1)
        return np.eye(len(gram)) - rows / rows.diagonal()[:, None]


def inverse_of_low_rank(rows: Floats, diagonal: Floats) -> Floats:
    """Of Y Y' + D, by Woodbury's identity, which inverts only a matrix of samples."""
    scaled = rows / diagonal[:, None]
    inverse = -scaled @ np.linalg.solve(np.eye(rows.shape[1]) + rows.T @ scaled, scaled.T)
    inverse.flat[:: len(rows) + 1] += 1 / diagonal
    return inverse


def stacked(conditions: list[Condition]) -> Moments:
    parts = zip(*(condition.moments[:-1] for condition in conditions), strict=True)
    gram, variances, explained, samples = map(np.concatenate, parts)
    return Moments(gram, variances, explained, samples, conditions[0].rules.allowed)


def pooled(conditions: list[Condition]) -> Condition:
    return Condition(
        np.hstack([condition.expression for condition in conditions]),
        np.hstack([condition.markers for condition in conditions]),
        sum(condition.freedom for condition in conditions),
        sum(condition.effective for condition in conditions),
        conditions[0].rules,
    )


def orthonormal(rows: Floats) -> Floats:
    _, sizes, basis = np.linalg.svd(rows, full_matrices=False)
    return basis[sizes > 1e-9 * sizes[0]]
