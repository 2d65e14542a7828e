"""Sparse candidates: the few possible parents of each gene, with no full matrix of pairs."""

from collections.abc import Callable

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.methods.bayes.knowledge import Knowledge

_BLOCK_CELLS = 4_000_000


def choose_candidates(
    values: Floats, unexplained: Floats, knowledge: Knowledge, kept: Ints, size: int
) -> Ints:
    """Rows of `size` + 1 genes: the gene itself, its `kept` (source, target) edges' sources, and
    the permitted genes that correlate best with what is `unexplained` of it."""
    itself = np.repeat(np.arange(len(values))[:, None], 2, axis=1)
    return most_correlated(values, unexplained, knowledge.permits, np.r_[kept, itself], size + 1)


def most_correlated(
    sources: Floats, targets: Floats, permits: Callable[[Ints, Ints], Bools], kept: Ints, size: int
) -> Ints:
    """For each centred target, `size` sources, best first. The `kept` pairs lead."""
    n_sources, n_targets = len(sources), len(targets)
    across, down = _unit_rows(sources), _unit_rows(targets)
    everyone, candidates = np.arange(n_sources), np.empty((n_targets, size), np.int64)
    barred = -1 - everyone.astype(np.float32)  # distinct, as equal values slow the partition
    kept = kept[np.argsort(kept[:, 1], kind="stable")]
    blocks = min(n_targets, -(-n_sources * n_targets // _BLOCK_CELLS))
    for rows in np.array_split(np.arange(n_targets), blocks):
        permitted = permits(everyone[None, :], rows[:, None])
        merit = np.where(permitted, np.abs(down[rows] @ across.T), barred)
        own = kept[slice(*np.searchsorted(kept[:, 1], [rows[0], rows[-1] + 1]))]
        merit[own[:, 1] - rows[0], own[:, 0]] = 2 + (own[:, 0] == own[:, 1])
        best = np.argpartition(merit, n_sources - size, axis=1)[:, n_sources - size :]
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
