"""The signed strength of each edge."""

import math

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.compiled import kernel
from genewire.methods.linear import dot, invert


@kernel
def partial_correlations(
    values: Floats,
    weights: Floats,
    free: Bools,
    clamp_row: Ints,
    sources: Ints,
    starts: Ints,
    ends: Ints,
) -> Floats:
    """The correlation of each edge's two genes, given the target's other parents."""
    result = np.zeros(sources.size)
    most = 1
    for child in range(starts.size):
        most = max(most, ends[child] - starts[child] + 1)
    matrix, centred = np.empty((most, most)), np.empty((most, values.shape[1]))
    own, roots = np.empty(values.shape[1]), np.empty(values.shape[1])
    loaded, total = -1, 0.0
    for child in range(starts.size):
        k = ends[child] - starts[child]
        if k == 0:
            continue
        if loaded != clamp_row[child]:
            loaded, total = clamp_row[child], 0.0
            for sample in range(own.size):
                own[sample] = weights[sample] * free[loaded, sample]
                roots[sample] = math.sqrt(own[sample])
                total += own[sample]
        for row in range(k + 1):
            gene = values[sources[starts[child] + row] if row < k else child]
            mean = dot(gene, own) / max(total, 1.0)
            for sample in range(own.size):
                centred[row, sample] = (gene[sample] - mean) * roots[sample]
            for column in range(row + 1):
                matrix[row, column] = matrix[column, row] = dot(centred[row], centred[column])
            matrix[row, row] += 1e-6
        invert(matrix, k + 1)
        for row in range(k):
            correlation = -matrix[row, k] / math.sqrt(max(matrix[row, row] * matrix[k, k], 1e-300))
            result[starts[child] + row] = min(1.0, max(-1.0, correlation))
    return result
