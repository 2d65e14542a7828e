"""Stepwise search of one condition for the network with the best extended BIC.

For the members J of a row, with K the inverse of S_i[J, J], w = K t_J and Q = t_J . w, the best
row is w / w_i, and it raises 2 l by n log(Q R_i).
"""

import math
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.compiled import kernel, largest, step
from genewire.methods.linear import invert
from genewire.methods.sem.algebra import (
    ONE,
    ZERO,
    Model,
    Moments,
    add_scatter_row,
    column,
    gather,
    list_members,
    log_likelihood,
    multiply,
    quadratic,
    set_row,
    subtract,
    weights_of,
)

_MOST_SWEEPS = 60
_MOST_STEPS = 200
_START_PARENTS = 8
_LEAST_GAIN = 1e-3
_MANY_EDGES = 250
_COLLINEAR = 1e-6
_LARGEST_WEIGHT = 1e4


class Work(NamedTuple):
    members: Ints  # these three for two rows at a time
    entries: Floats
    columns: Floats
    block: Floats
    local: Floats
    basis: Floats  # the members' rows of S_i, made orthogonal
    spread: Floats  # what the members leave of each gene's scatter
    reach: Floats  # and of its entry of t
    gains: Floats


def edge_cost(n_genes: int, n_samples: float) -> float:
    return math.log(n_samples) + 2 * math.log(n_genes * (n_genes - 1))


def stepwise(moments: Moments, ridge: Floats, cost: float, most: int) -> Floats:
    """B: the better of a search from no edges and one from each row's largest `ridge` weights."""
    n_genes = len(ridge)
    sizes = np.abs(ridge) * np.sqrt(moments.variances[0]) * moments.allowed
    rank = min(_START_PARENTS, most, n_genes - 1)
    least = np.partition(sizes, -rank - 1, axis=1)[:, [-rank - 1]]
    members = np.zeros((2, most + 2), np.int64)
    work = Work(
        members,
        np.zeros(members.shape),
        np.zeros((2, n_genes)),
        np.zeros((most + 2, most + 2)),
        np.zeros(most + 2),
        np.zeros((most + 2, n_genes)),
        *np.zeros((3, n_genes)),
    )
    models = [Model.of(start[None]) for start in (0 * ridge, np.where(sizes > least, ridge, 0))]
    for model in models:
        climb(moments, model, cost, most, work)
    scores = [2 * log_likelihood(moments, m.rows) - cost * np.count_nonzero(m.rows) for m in models]
    return weights_of(models[int(scores[1] > scores[0] + _LEAST_GAIN)])[0]


@kernel
def climb(moments: Moments, model: Model, cost: float, most: int, work: Work) -> None:
    n_genes = moments.allowed.size
    members, entries, t = work.members[0], work.entries[0], work.columns[0]
    for _ in range(_MOST_SWEEPS):
        total, edges = 0.0, 0
        for gene in range(n_genes):
            column(model, ZERO, gene, t)
            size, gain = _improve(moments, model, ZERO, gene, gene, gene, cost, most, work)
            if gain > _LEAST_GAIN:
                set_row(model, ZERO, members, entries, size, t)
                total += gain
            edges += size - 1
        # A large, dense network creeps on for many sweeps, by gains that are small beside it.
        negligible = (max(edges - _MANY_EDGES, 0) / _MANY_EDGES) ** 2
        if total < max(1, negligible):
            for target in range(n_genes):
                for source in range(n_genes if moments.allowed[target] else 0):
                    if source != target and model.rows[0, target, source] != 0:
                        total += _reverse(moments, model, source, target, cost, most, work)
        if total < max(0.01 + 1e-4 * n_genes, negligible):
            break


@step
def _reverse(
    moments: Moments, model: Model, source: int, target: int, cost: float, most: int, work: Work
) -> float:
    """Search the target's row without the source, then the source's with the target."""
    members, entries, t, other_t = (
        work.members[0],
        work.entries[0],
        work.columns[0],
        work.columns[1],
    )
    column(model, ZERO, target, t)
    size, gain = _improve(moments, model, ZERO, target, source, target, cost, most, work)
    column(model, ZERO, source, other_t)
    u = shift = 0.0
    for place in range(size):
        u += entries[place] * t[members[place]]
        shift += entries[place] * other_t[members[place]]
    if not (gain > -np.inf and abs(u) > 1e-6):
        return 0.0
    subtract(other_t, shift / u, t)
    other_size, more = _improve(moments, model, ONE, source, source, target, cost, most, work)
    if not gain + more > 10 * _LEAST_GAIN:
        return 0.0
    set_row(model, ZERO, members, entries, size, t)
    set_row(model, ZERO, work.members[1], work.entries[1], other_size, other_t)
    return gain + more


@step
def _improve(
    moments: Moments,
    model: Model,
    slot: int,
    gene: int,
    banned: int,
    invited: int,
    cost: float,
    most: int,
    work: Work,
) -> tuple[int, float]:
    """Leave the best row in the `slot` of `work`, and return its size and its gain."""
    members, entries = work.members[slot], work.entries[slot]
    size = before = list_members(model, gene, members)
    for place in range(size):
        entries[place] = model.rows[0, gene, members[place]]
    gather(moments, ZERO, members, size, work.block)
    residual = quadratic(work.block, entries, size)
    for place in range(1, size):
        if members[place] == banned:
            size -= 1
            members[place] = members[size]
            break
    if model.rows[0, gene, invited] == 0:
        members[size] = invited
        size += 1
    size, quality = _search(moments, slot, size, banned, cost, most, work)
    gain = moments.samples[0] * np.log(quality * residual) - cost * (size - before)
    own = entries[0]
    for place in range(size):
        entries[place] /= own
        if not abs(entries[place]) < _LARGEST_WEIGHT:
            gain = -np.inf
    return size, gain


@step
def _search(
    moments: Moments, slot: int, size: int, banned: int, cost: float, most: int, work: Work
) -> tuple[int, float]:
    """Take the best step, removals first, until none gains. Leaves w, and returns Q."""
    members, w, t = work.members[slot], work.entries[slot], work.columns[slot]
    growth = np.exp(cost / moments.samples[0])
    built = ZERO
    steps = 0
    while True:
        gather(moments, ZERO, members, size, work.block)
        invert(work.block, size)
        for place in range(size):
            work.local[place] = t[members[place]]
        multiply(work.block, work.local, size, w)
        quality, weakest, loss = 0.0, 0, np.inf
        for place in range(size):
            quality += w[place] * work.local[place]
            if place and w[place] ** 2 / work.block[place, place] < loss:
                weakest, loss = place, w[place] ** 2 / work.block[place, place]
        steps += 1
        if weakest and (size > most + 1 or (quality - loss) * growth > quality):
            size, built = size - 1, ZERO
            members[weakest] = members[size]
            continue
        if size > most or steps > _MOST_STEPS:
            return size, quality
        while built < size:
            _extend(moments, members, built, t, work)
            built += 1
        spread, reach, gains, variances = work.spread, work.reach, work.gains, moments.variances[0]
        for other in range(t.size):
            free = moments.allowed[other] & (spread[other] > _COLLINEAR * variances[other])
            gains[other] = reach[other] ** 2 / spread[other] if free else 0.0
        gains[banned] = 0.0
        best = largest(gains)
        if not quality + gains[best] > quality * growth * (1 + 1e-9):
            return size, quality
        members[size] = best
        size += 1


@step
def _extend(moments: Moments, members: Ints, place: int, t: Floats, work: Work) -> None:
    """Regress one more member out of every gene."""
    gene, member, new = members[0], members[place], work.basis[place]
    spread, reach = work.spread, work.reach
    if place == 0:
        for other in range(t.size):
            spread[other], reach[other] = moments.variances[0, other], t[other]
        for marker in range(moments.explained.shape[2]):
            along = moments.explained[0, gene, marker]
            for other in range(t.size):
                spread[other] -= along[other] ** 2
    for other in range(t.size):
        new[other] = 0.0
    add_scatter_row(moments, ZERO, gene, member, 1.0, new)
    for earlier in range(place):
        subtract(new, work.basis[earlier, member], work.basis[earlier])
    scale = 1 / np.sqrt(new[member])
    along_t = reach[member] * scale
    for other in range(t.size):
        new[other] *= scale
        spread[other] -= new[other] ** 2
        reach[other] -= new[other] * along_t
