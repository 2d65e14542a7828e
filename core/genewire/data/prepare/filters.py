"""Rows and samples that could only yield false links, or none."""

import numpy as np
import pandas as pd

from genewire.arrays import Bits, Floats
from genewire.data.prepare.draft import Draft

_LEAST_DETECTED = 3


def fingerprints(values: Floats, axis: int) -> Bits:
    """A hash of each row (axis 1) or column (axis 0) that ignores the order of its cells."""
    total = np.zeros(values.shape[1 - axis], np.uint64)
    rows = max(1, 100_000 // values.shape[1])
    for start in range(0, len(values), rows):
        block = values[start : start + rows] + 0.0
        block[np.isnan(block)] = np.inf
        hashed = pd.util.hash_array(block.ravel()).reshape(block.shape).sum(axis=axis)
        total[slice(start, start + rows) if axis else slice(None)] += hashed
    return total


def sort_canonically(draft: Draft) -> None:
    """Put rows and samples in an order of their own, so that the file's order decides nothing."""
    names = draft.genes["id"].to_numpy(str)
    symbols = draft.genes["symbol"].to_numpy(str)
    repeated = np.flatnonzero(draft.genes["id"].duplicated(keep=False))
    prints = np.zeros(len(names), np.uint64)
    prints[repeated] = fingerprints(draft.values[repeated], axis=1)
    rows = np.lexsort((prints, symbols, names))
    # By value and not by name, as some formats only number their samples.
    columns = np.ascontiguousarray(np.nan_to_num(draft.values[rows[:2000]].T + 0.0, nan=np.inf))
    keys = [
        (column.tobytes(), *about)
        for column, about in zip(columns, draft.samples.to_numpy(), strict=True)
    ]
    draft.reorder(rows, np.array(sorted(range(len(keys)), key=keys.__getitem__)))


def drop_mostly_missing(draft: Draft, most: float) -> None:
    missing = np.isnan(draft.values)
    reason = f"more than {most:.0%} of the values are missing"
    # Rows with no values at all say nothing about any sample.
    measured = ~missing.all(axis=1)
    if measured.any():
        draft.set_aside_samples(missing[measured].mean(axis=0) > most, reason)
    if len(draft.samples):
        draft.set_aside_genes(np.isnan(draft.values).mean(axis=1) > most, "missing", reason)


def drop_constant(draft: Draft) -> None:
    high, low = np.fmax.reduce(draft.values, axis=1), np.fmin.reduce(draft.values, axis=1)
    constant = ~(high - low > 1e-9 * np.maximum(np.abs(high), np.abs(low)))
    draft.set_aside_genes(constant, "constant", "the same value in every sample")


def drop_undetected(draft: Draft) -> None:
    """Genes at a sample's detection floor follow the floor, and so each other."""
    if draft.scale in {"discrete", "standardised"} or not len(draft.genes):
        return
    floor = np.fmin.reduce(draft.values, axis=0)
    at_floor = draft.values == floor
    shared = at_floor.sum(axis=0) >= max(3, 0.02 * len(at_floor))
    if np.unique(floor[shared]).size > 1:
        floored = (at_floor & shared & (floor != 0)).mean(axis=1) > 0.5
        draft.set_aside_genes(floored, "undetected", "at the detection floor in most samples")
    if (floor >= 0).all():
        rare = (draft.values > 0).sum(axis=1) < _LEAST_DETECTED
        draft.set_aside_genes(
            rare, "undetected", f"detected in fewer than {_LEAST_DETECTED} samples"
        )


def drop_copies(draft: Draft) -> None:
    """Of identical rows, keep one: by preference, one that the user named."""
    if draft.scale == "discrete":
        return
    prints = pd.Series(fingerprints(draft.values, axis=1))
    unmarked = ~draft.genes[["listed", "regulator", "wanted"]].any(axis=1).to_numpy()
    suspects = np.flatnonzero(prints.duplicated(keep=False))
    copies, seen = np.zeros(len(prints), np.bool_), set()
    for row in suspects[np.argsort(unmarked[suspects], kind="stable")]:
        content = np.nan_to_num(draft.values[row] + 0.0, nan=np.inf).tobytes()
        copies[row] = content in seen
        seen.add(content)
    draft.set_aside_genes(copies, "copies", "identical to another row, which was kept", "row")
