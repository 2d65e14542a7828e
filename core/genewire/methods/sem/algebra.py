"""The algebra that every method shares.

The model is A Y = F X + E with A = I - B, and T is the inverse of A. With S_i the scatter of the
genes once gene i's markers are regressed out, and R_i = a_i' S_i a_i, the log-likelihood is

    l = n log|det A| - (n / 2) sum_i log R_i.

Replacing row i by a multiplies det A by u = a . T[:, i]. The first axis of every array is the
condition. A row is held as its `members`, the gene itself first, and their entries of A.
"""

from typing import NamedTuple, cast

import numpy as np
from numba import njit

from genewire.arrays import Bools, Floats, Ints
from genewire.compiled import OPTIONS, inlined, kernel, step

# Numba compiles a function again for each literal that it is called with, but not for these.
ZERO, ONE = cast(int, np.int64(0)), cast(int, np.int64(1))


class Moments(NamedTuple):
    gram: Floats
    """Y Y'."""
    variances: Floats
    """Its diagonal."""
    explained: Floats
    """For each gene, Y along an orthonormal basis of its markers: S_i = gram - U_i' U_i."""
    samples: Floats
    allowed: Bools
    """The genes that may be sources."""


class Model(NamedTuple):
    """A and T. Changes of T wait as pairs of vectors, and are applied as one matrix product."""

    rows: Floats
    inverse: Floats
    left: Floats
    right: Floats
    waiting: Ints
    product: Floats

    @classmethod
    def of(cls, weights: Floats) -> "Model":
        n_conditions, n_genes, _ = weights.shape
        rows = np.ascontiguousarray(np.eye(n_genes) - weights)
        inverse = np.array(np.linalg.inv(rows) if weights.any() else rows, np.float64)
        left, right = np.zeros((2, n_conditions, min(32, max(4, n_genes // 8)), n_genes))
        return cls(rows, inverse, left, right, np.zeros(n_conditions, np.int64), rows[0].copy())


def weights_of(model: Model) -> Floats:
    return np.eye(model.rows.shape[1]) - model.rows


def residual_sums(moments: Moments, rows: Floats) -> Floats:
    """Every R_i."""
    sums = np.zeros(rows.shape[:2])
    _add_residuals(moments, rows, np.zeros(rows.shape[1], np.int64), sums)
    return sums


@kernel
def _add_residuals(moments: Moments, rows: Floats, members: Ints, sums: Floats) -> None:
    for k in range(len(rows)):
        for gene in range(members.size):
            row, size = rows[k, gene], 0
            for other in range(members.size):
                if row[other] != 0:
                    members[size] = other
                    size += 1
            for a in members[:size]:
                for b in members[:size]:
                    sums[k, gene] += row[a] * row[b] * scatter(moments, k, gene, a, b)


def log_likelihood(moments: Moments, rows: Floats) -> float:
    spread = np.log(np.maximum(residual_sums(moments, rows), 1e-300)).sum(axis=1)
    return float(moments.samples @ (np.linalg.slogdet(_cyclic_part(rows))[1] - spread / 2))


def _cyclic_part(rows: Floats) -> Floats:
    """Of A. A gene with no parent or no target is on no cycle, and leaves det A as it is."""
    edges, kept = np.asarray(rows.any(axis=0)), np.arange(rows.shape[1])
    np.fill_diagonal(edges, False)
    while not (inner := edges.any(axis=0) & edges.any(axis=1)).all():
        edges, kept = edges[inner][:, inner], kept[inner]
    return rows[:, kept][:, :, kept]


@inlined
def scatter(moments: Moments, k: int, gene: int, one: int, other: int) -> float:
    """An entry of S_gene."""
    value = moments.gram[k, one, other]
    for marker in range(moments.explained.shape[2]):
        value -= moments.explained[k, gene, marker, one] * moments.explained[k, gene, marker, other]
    return value


@step
def gather(moments: Moments, k: int, members: Ints, size: int, out: Floats) -> None:
    """The block of S_i that belongs to a row."""
    for a in range(size):
        for b in range(a + 1):
            out[a, b] = out[b, a] = scatter(moments, k, members[0], members[a], members[b])


@inlined
def subtract(target: Floats, factor: float, source: Floats) -> None:
    for index in range(target.size):
        target[index] -= factor * source[index]


@step
def add_scatter_row(moments: Moments, k: int, gene: int, row: int, by: float, out: Floats) -> None:
    """out += by S_gene[row]."""
    subtract(out, -by, moments.gram[k, row])
    for marker in range(moments.explained.shape[2]):
        along = moments.explained[k, gene, marker]
        if along[row] != 0:
            subtract(out, by * along[row], along)


@step
def list_members(model: Model, gene: int, members: Ints) -> int:
    """The gene, then its parents in any condition, as many as fit. Returns their number."""
    members[0], size = gene, ONE
    rows, last = model.rows, model.rows.shape[0] - 1
    for other in range(rows.shape[1]):
        present = rows[0, gene, other] != 0 or rows[last, gene, other] != 0
        if present and other != gene and size < members.size:
            members[size] = other
            size += 1
    return size


@step
def column(model: Model, k: int, gene: int, out: Floats) -> None:
    """T[:, gene]."""
    for other in range(out.size):
        out[other] = model.inverse[k, other, gene]
    for change in range(model.waiting[k]):
        if model.right[k, change, gene] != 0:
            subtract(out, model.right[k, change, gene], model.left[k, change])


@step
def set_row(model: Model, k: int, members: Ints, entries: Floats, size: int, t: Floats) -> None:
    """Replace a row by a, given its column t of T: T <- T - t (a'T - e_i') / u."""
    gene, slot = members[0], model.waiting[k]
    left, right, row = model.left[k, slot], model.right[k, slot], model.rows[k, gene]
    for other in range(row.size):
        row[other] = right[other] = 0.0
    right[gene], u = -1.0, 0.0
    for place in range(size):
        if entries[place] != 0:
            row[members[place]] = entries[place]
            u += entries[place] * t[members[place]]
            subtract(right, -entries[place], model.inverse[k, members[place]])
    for change in range(slot):
        share = 0.0
        for place in range(size):
            share += entries[place] * model.left[k, change, members[place]]
        if share != 0:
            subtract(right, share, model.right[k, change])
    for other in range(row.size):
        left[other] = t[other] / u
    model.waiting[k] = (slot + 1) % model.left.shape[1]
    if model.waiting[k] == 0:
        _apply(model.inverse[k], model.left[k], model.right[k], model.product)


# np.dot needs Numba's runtime, which the callee of a `step` would otherwise go without.
@njit(_nrt=True, no_cpython_wrapper=True, **OPTIONS)  # type: ignore[untyped-decorator]
def _apply(inverse: Floats, left: Floats, right: Floats, product: Floats) -> None:
    np.dot(left.T, right, product)
    for a in range(len(inverse)):
        for b in range(len(inverse)):
            # What a removed edge leaves behind would decay into slow subnormal numbers.
            value = inverse[a, b] - product[a, b]
            inverse[a, b] = value if abs(value) > 1e-14 else 0.0


@step
def quadratic(matrix: Floats, vector: Floats, size: int) -> float:
    total = 0.0
    for a in range(size):
        for b in range(size):
            total += vector[a] * matrix[a, b] * vector[b]
    return total


@step
def multiply(matrix: Floats, vector: Floats, size: int, out: Floats) -> None:
    for a in range(size):
        total = 0.0
        for b in range(size):
            total += matrix[a, b] * vector[b]
        out[a] = total
