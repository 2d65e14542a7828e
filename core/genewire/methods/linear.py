"""Linear algebra on small arrays, for the kernels of every method."""

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.compiled import kernel, step, summing


@summing
def dot(one: Floats, other: Floats) -> float:
    total = 0.0
    for index in range(one.size):
        total += one[index] * other[index]
    return total


def row_products(rows: Floats, one: Ints, other: Ints) -> Floats:
    """The product of each pair of rows."""
    return _row_products(np.ascontiguousarray(rows), *np.array([one, other], np.int64))


@kernel
def _row_products(rows: Floats, one: Ints, other: Ints) -> Floats:
    products = np.empty(one.size)
    for pair in range(one.size):
        products[pair] = dot(rows[one[pair]], rows[other[pair]])
    return products


@step
def invert(matrix: Floats, size: int) -> bool:
    """Invert a leading block in place, without pivoting. False if it is not positive definite."""
    definite = True
    for pivot in range(size):
        definite = definite and matrix[pivot, pivot] > 0
        scale = 1 / matrix[pivot, pivot]
        matrix[pivot, pivot] = 1.0
        for b in range(size):
            matrix[pivot, b] *= scale
        for a in range(size):
            if a != pivot:
                factor = matrix[a, pivot]
                matrix[a, pivot] = 0.0
                for b in range(size):
                    matrix[a, b] -= factor * matrix[pivot, b]
    return definite
