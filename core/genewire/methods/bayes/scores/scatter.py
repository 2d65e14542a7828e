"""Scatter matrices of many small sets of genes.

BLAS is no help here: it takes a lock for each call, so thousands of small products on two threads
run no faster than on one.
"""

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.compiled import kernel, step, summing
from genewire.methods.linear import dot

# Samples are padded with zeros to whole vectors, so that no loop has a slow remainder.
_LANES = 16


def scatter_blocks(
    values: Floats, weights: Ints | Floats, free: Bools, candidates: Ints, rows: Ints
) -> Floats:
    """For each block, the scatter of its candidates over the samples `free[rows[block]]`."""
    drawn = np.flatnonzero(weights)
    roots = np.zeros((len(free), -(-drawn.size // _LANES) * _LANES))
    roots[:, : drawn.size] = np.sqrt(weights[drawn] * free[:, drawn])
    return _blocks(values, drawn, roots, candidates, rows)


@kernel
def _blocks(values: Floats, drawn: Ints, roots: Floats, candidates: Ints, rows: Ints) -> Floats:
    n_slots = candidates.shape[1]
    weighted = np.zeros((len(values), roots.shape[1]))
    for gene in range(len(values)):
        for sample in range(drawn.size):
            weighted[gene, sample] = values[gene, drawn[sample]] * roots[0, sample]
        _centre(weighted[gene], roots[0], weighted[gene])
    scatter = np.empty((rows.size, n_slots, n_slots))
    own, in_order = np.empty((n_slots, roots.shape[1])), np.arange(n_slots)
    for block in range(rows.size):
        genes = candidates[min(block, len(candidates) - 1)]
        if rows[block] == 0:
            _products(weighted, genes, scatter[block])
            continue
        for slot in range(n_slots):
            _centre(weighted[genes[slot]], roots[rows[block]], own[slot])
        _products(own, in_order, scatter[block])
    return scatter


@step
def _centre(weighted: Floats, roots: Floats, centred: Floats) -> None:
    """Remove the mean over the samples whose root weight is not 0, and zero the others."""
    mean = dot(weighted, roots) / max(dot(roots, roots), 1.0)
    for sample in range(weighted.size):
        centred[sample] = weighted[sample] - mean * roots[sample] if roots[sample] > 0 else 0.0


@summing
def _products(values: Floats, genes: Ints, scatter: Floats) -> None:
    """Three rows by three at a time, so that each value loaded serves three products."""
    last = genes.size - 1
    for i in range(0, genes.size, 3):
        j, k = min(i + 1, last), min(i + 2, last)
        a, b, c = values[genes[i]], values[genes[j]], values[genes[k]]
        for u in range(0, i + 1, 3):
            v, w = min(u + 1, last), min(u + 2, last)
            x, y, z = values[genes[u]], values[genes[v]], values[genes[w]]
            ax = ay = az = bx = by = bz = cx = cy = cz = 0.0
            for s in range(a.size):
                ax, ay, az = ax + a[s] * x[s], ay + a[s] * y[s], az + a[s] * z[s]
                bx, by, bz = bx + b[s] * x[s], by + b[s] * y[s], bz + b[s] * z[s]
                cx, cy, cz = cx + c[s] * x[s], cy + c[s] * y[s], cz + c[s] * z[s]
            scatter[i, u], scatter[i, v], scatter[i, w] = ax, ay, az
            scatter[j, u], scatter[j, v], scatter[j, w] = bx, by, bz
            scatter[k, u], scatter[k, v], scatter[k, w] = cx, cy, cz
            scatter[u, i], scatter[v, i], scatter[w, i] = ax, ay, az
            scatter[u, j], scatter[v, j], scatter[w, j] = bx, by, bz
            scatter[u, k], scatter[v, k], scatter[w, k] = cx, cy, cz
