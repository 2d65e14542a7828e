"""The linear Gaussian scores, BIC and BGe.

With S the scatter matrix, P the k parents and r = S_ii - S_iP S_PP^-1 S_Pi, both have the form

    constant[k] - h log det S_PP - (weight + h k) log r

BIC has h = 0. BGe has h = 1/2 and a ridge on S; it follows Kuipers, Moffa and Heckerman (2014),
with a prior weight of 1 on the sample mean and genes + 2 degrees of freedom.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from genewire.arrays import Floats, Ints
from genewire.compiled import step, vector_log
from genewire.methods.bayes.knowledge import Clamps
from genewire.methods.bayes.scores.scatter import scatter_blocks
from genewire.methods.bayes.space import Space, slot_of

_BGE_RIDGE = 0.5
# Values have unit variance, so a smaller sum of squares is rounding error.
_TINY = 1e-8


class GaussianScore(NamedTuple):
    scatter: Floats  # (blocks, slots, slots)
    diagonal: Floats  # (blocks, slots)
    block: Ints  # (genes,): genes with the same samples and candidates share a block
    constant: Floats  # (blocks, max_parents + 3)
    weight: Floats  # (blocks,)
    half: float
    work: Floats  # (max_parents + 3, slots)
    inverse: Floats  # (max_parents + 1, max_parents + 1)
    removals: Floats  # the gain from removing each parent of the family last scored


def gaussian_score(
    values: Floats,
    doubt: Floats,
    weights: Ints | Floats,
    clamps: Clamps,
    space: Space,
    *,
    bge: bool,
) -> GaussianScore:
    """Summarise standardised `values` (genes, samples), each sample taken `weights` times.

    Each gene's `doubt` is added to its variance. Without it, a gene with many filled values would
    look cleaner than any measured one, and draw the links of its neighbours.
    """
    sizes = (weights * clamps.free).sum(axis=1)
    block: Ints
    rows: Ints
    if len(space.candidates) == 1:
        block, rows = clamps.row, np.arange(len(clamps.free))
    else:
        block, rows = np.arange(len(values), dtype=np.int64), clamps.row
    scatter = scatter_blocks(values, weights, clamps.free, space.candidates, rows)
    diagonal = np.einsum("bjj->bj", scatter)
    n = np.maximum(sizes, 1.0)[:, None]
    diagonal += n[rows] * doubt[space.candidates]
    k = np.arange(space.max_parents + 3)
    if bge:
        diagonal += _BGE_RIDGE
        constant = gammaln((n + k + 3) / 2) - gammaln((k + 3) / 2) - np.log(n + 1) / 2
        constant += (k + 1.5) * np.log(_BGE_RIDGE) - n / 2 * np.log(np.pi)
    else:
        constant = -n / 2 * (np.log(2 * np.pi / n) + 1) - (k + 2) / 2 * np.log(n)
    return GaussianScore(
        scatter=scatter,
        diagonal=diagonal.copy(),
        block=block,
        constant=constant[rows],
        weight=(n[rows, 0] + 3 * bge) / 2,
        half=bge / 2,
        work=np.empty((space.max_parents + 3, scatter.shape[1])),
        inverse=np.empty((space.max_parents + 1, space.max_parents + 1)),
        removals=np.empty(space.max_parents + 1),
    )


@step
def gaussian_family(
    score: GaussianScore, space: Space, child: int, slots: Ints, k: int, grow: bool, gains: Floats
) -> float:
    """Score a family by one Cholesky row per parent, which also prices every other candidate."""
    block, own, half = score.block[child], slot_of(space, child, child), score.half
    variance, covariance = score.work[-1], score.work[-2]
    diagonal, own_row = score.diagonal[block], score.scatter[block, own]
    for slot in range(gains.size):
        variance[slot] = diagonal[slot]
        covariance[slot] = own_row[slot]
    log_det = 0.0
    for place in range(k):
        log_det += _eliminate(score, block, own, slots[place], place)
    residual = max(variance[own], _TINY)
    log_residual = math.log(residual)
    constant, weight = score.constant[block], score.weight[block] + half * k
    local = constant[k] - half * log_det - weight * log_residual

    if grow:
        base = constant[k + 1] - half * log_det - local
        for slot in range(gains.size):
            spread = max(variance[slot], _TINY)
            left = max(residual - covariance[slot] ** 2 / spread, _TINY)
            gain = base - (weight + half) * vector_log(left)
            gains[slot] = gain if variance[slot] > _TINY else -np.inf
        if half > 0:
            for slot in range(gains.size):
                gains[slot] -= half * vector_log(max(variance[slot], _TINY))

    _invert_factor(score, slots, k)
    for place in range(k):
        precision, coefficient = 0.0, 0.0
        for later in range(place, k):
            precision += score.inverse[later, place] ** 2
            coefficient += score.inverse[later, place] * score.work[later, own]
        precision = max(precision, _TINY * _TINY)
        without = constant[k - 1] - half * (log_det + math.log(precision))
        without -= (weight - half) * math.log(residual + coefficient**2 / precision)
        score.removals[place] = without - local
    return local


@step
def _eliminate(score: GaussianScore, block: int, own: int, parent: int, place: int) -> float:
    """Take one parent out of every candidate. Returns the log of its pivot."""
    variance, covariance, row = score.work[-1], score.work[-2], score.work[place]
    pivot, source = variance[parent], score.scatter[block, parent]
    # A required parent can be constant in a resample, or repeat another parent.
    scale = 1.0 / math.sqrt(pivot) if pivot > _TINY else 0.0
    for slot in range(row.size):
        row[slot] = source[slot] * scale
    for earlier in range(place):
        above = score.work[earlier]
        factor = above[parent] * scale
        for slot in range(row.size):
            row[slot] -= factor * above[slot]
    shared = row[own]
    for slot in range(row.size):
        variance[slot] -= row[slot] ** 2
        covariance[slot] -= shared * row[slot]
    return math.log(max(pivot, _TINY))


@step
def _invert_factor(score: GaussianScore, slots: Ints, k: int) -> None:
    for row in range(k):
        pivot = score.work[row, slots[row]]
        scale = 1.0 / pivot if pivot > 0 else 0.0
        score.inverse[row, row] = scale
        for column in range(row):
            total = 0.0
            for between in range(column, row):
                total += score.work[between, slots[row]] * score.inverse[between, column]
            score.inverse[row, column] = -total * scale
