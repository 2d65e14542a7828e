"""Sparse candidates: the few possible parents of each gene, with no full matrix of pairs."""

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.methods.bayes.knowledge import Knowledge

_BLOCK_CELLS = 4_000_000


def choose_candidates(
    values: Floats, unexplained: Floats, knowledge: Knowledge, kept: Ints, size: int
) -> Ints:
    """Rows of `size` + 1 genes: the gene itself, its `kept` (source, target) edges' sources, and
    the permitted genes that correlate best with what is `unexplained` of it."""
    n_genes = len(values)
    sources, targets = _unit_rows(values), _unit_rows(unexplained)
    everyone, candidates = np.arange(n_genes), np.empty((n_genes, size + 1), np.int64)
    kept = kept[np.argsort(kept[:, 1], kind="stable")]
    for rows in np.array_split(everyone, -(-n_genes * n_genes // _BLOCK_CELLS)):
        merit = np.abs(targets[rows] @ sources.T)
        merit *= knowledge.permits(everyone[None, :], rows[:, None])
        own = kept[slice(*np.searchsorted(kept[:, 1], [rows[0], rows[-1] + 1]))]
        merit[own[:, 1] - rows[0], own[:, 0]] = 2
        merit[np.arange(rows.size), rows] = 3
        best = np.argpartition(merit, n_genes - size - 1, axis=1)[:, n_genes - size - 1 :]
        best.sort(axis=1)
        ranking = np.argsort(-np.take_along_axis(merit, best, axis=1), axis=1, kind="stable")
        candidates[rows] = np.take_along_axis(best, ranking, axis=1)
    return candidates


def residuals(values: Floats, sources: Ints, targets: Ints) -> Floats:
    """What a regression on its parents leaves of each centred gene. Edges are sorted by target."""
    left = values.copy()
    children, starts = np.unique(targets, return_index=True)
    for child, parents in zip(children, np.split(sources, starts[1:]), strict=False):
        block = values[parents]
        scatter = block @ block.T + 1e-6 * np.eye(len(block))
        left[child] -= np.linalg.solve(scatter, block @ values[child]) @ block
    return left


def _unit_rows(values: Floats) -> "np.ndarray[tuple[int, int], np.dtype[np.float32]]":
    lengths = np.linalg.norm(values, axis=1, keepdims=True)
    return np.asarray(values / np.maximum(lengths, 1e-12), np.float32)
