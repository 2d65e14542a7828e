"""Searching two conditions at once, and refitting a pattern of edges without a penalty.

An edge is absent, in one condition only, in both with a weight each, or shared.
"""

import math
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.compiled import kernel, largest, step
from genewire.methods.linear import invert
from genewire.methods.sem.algebra import (
    ZERO,
    Model,
    Moments,
    add_scatter_row,
    column,
    gather,
    list_members,
    log_likelihood,
    multiply,
    set_row,
    weights_of,
)
from genewire.methods.sem.stepwise import edge_cost

ABSENT, FIRST, SECOND, BOTH, SHARED = range(5)
_MOST_SWEEPS = 8
_NEWCOMERS = 3


class Work(NamedTuple):
    members: Ints
    states: Ints
    slots: Ints  # each entry's place among the free weights, or -1
    blocks: Floats
    columns: Floats
    local: Floats  # t at the members
    entries: Floats
    trial: Floats
    moved: Floats
    slopes: Floats  # S a / R
    reaches: Floats  # t / u
    residuals: Floats
    curvature: Floats
    gradient: Floats
    direction: Floats
    pulls: Floats
    gains: Floats


def state_costs(moments: Moments, sparsity: float) -> Floats:
    n_genes, total = moments.allowed.size, float(moments.samples.sum())
    extra = np.array([1, 1, 2 + math.log(total, n_genes), 0]) * math.log(n_genes)
    return sparsity * np.r_[0, edge_cost(n_genes, total) + extra * (len(moments.samples) - 1)]


def penalty(weights: Floats, costs: Floats) -> float:
    first, second = weights[0] != 0, weights[-1] != 0
    shared = first & (weights[0] == weights[-1])
    return float(costs[first + 2 * second + shared].sum())


def score(moments: Moments, costs: Floats, weights: Floats) -> float:
    return 2 * log_likelihood(moments, np.eye(weights.shape[1]) - weights) - penalty(weights, costs)


def search_jointly(moments: Moments, weights: Floats, costs: Floats, most: int) -> Floats:
    return weights_of(_fitted(moments, weights, costs, most))


def refit(moments: Moments, weights: Floats, costs: Floats) -> tuple[Floats, float]:
    """The likeliest weights with the same states, and their score."""
    refitted = weights_of(_fitted(moments, weights, costs, 0))
    return refitted, score(moments, costs, refitted)


def _fitted(moments: Moments, weights: Floats, costs: Floats, most: int) -> Model:
    n_conditions, n_genes, _ = weights.shape
    room = max(most, weights.any(axis=0).sum(axis=1).max()) + _NEWCOMERS + 1
    members, states = np.zeros((2, room), np.int64)
    local, entries, trial, moved, slopes, reaches = np.zeros((6, n_conditions, room))
    columns, pulls = np.zeros((2, n_conditions, n_genes))
    gradient, direction = np.zeros((2, 2 * room))
    work = Work(
        *(members, states, np.zeros((n_conditions, room), np.int64)),
        *(np.zeros((n_conditions, room, room)), columns, local, entries, trial, moved, slopes),
        *(reaches, np.zeros(n_conditions), np.zeros((2 * room, 2 * room)), gradient, direction),
        *(pulls, np.zeros(n_genes)),
    )
    model = Model.of(weights)
    _sweep(moments, model, costs, most, work)
    return model


@kernel
def _sweep(moments: Moments, model: Model, costs: Floats, most: int, work: Work) -> None:
    """With `most` parents of 0, every state stays as it is."""
    n_conditions = moments.samples.size
    for _ in range(_MOST_SWEEPS):
        total = 0.0
        for gene in range(moments.allowed.size):
            size = list_members(model, gene, work.members)
            if size == 1 and not most:
                continue
            for k in range(n_conditions):
                column(model, k, gene, work.columns[k])
            before = _load(moments, model, size, work)
            if size <= most:
                size = _invite(moments, size, work)
                _load(moments, model, size, work)
            gain = _newton(moments.samples, work.entries, size, work) - before
            for place in range(1, size if most else 0):
                gain += _try_states(moments.samples, place, size, costs, work)
            if gain > 1e-3:
                for k in range(n_conditions):
                    set_row(model, k, work.members, work.entries[k], size, work.columns[k])
                total += gain
        if total < 0.1:
            break


@step
def _load(moments: Moments, model: Model, size: int, work: Work) -> float:
    """Gather the row's part of everything, and return its share of 2 l."""
    members, entries = work.members, work.entries
    for k in range(moments.samples.size):
        gather(moments, k, members, size, work.blocks[k])
        for place in range(size):
            entries[k, place] = model.rows[k, members[0], members[place]]
            work.local[k, place] = work.columns[k, members[place]]
    for place in range(1, size):
        first, second = entries[0, place], entries[len(entries) - 1, place]
        work.states[place] = (first != 0) + 2 * (second != 0) + (first != 0 and first == second)
    return _evaluate(moments.samples, entries, size, work)


@step
def _invite(moments: Moments, size: int, work: Work) -> int:
    """Add the absent genes with the largest score statistics to the members."""
    gene, n_conditions = work.members[0], moments.samples.size
    for k in range(n_conditions):
        for other in range(work.gains.size):
            work.pulls[k, other] = -work.columns[k, other]
        for place in range(size):
            by = work.entries[k, place] / work.residuals[k]
            add_scatter_row(moments, k, gene, work.members[place], by, work.pulls[k])
    for other in range(work.gains.size):
        alone = slope = curvature = 0.0
        for k in range(n_conditions):
            spread = moments.variances[k, other]
            for marker in range(moments.explained.shape[2]):
                spread -= moments.explained[k, gene, marker, other] ** 2
            pull = moments.samples[k] * work.pulls[k, other]
            bend = moments.samples[k] * spread / work.residuals[k]
            alone, slope, curvature = max(alone, pull**2 / bend), slope + pull, curvature + bend
        work.gains[other] = max(alone, slope**2 / curvature) if moments.allowed[other] else 0.0
    for place in range(size):
        work.gains[work.members[place]] = 0.0
    for _ in range(_NEWCOMERS):
        best = largest(work.gains)
        if work.gains[best] > 1:
            work.members[size], work.gains[best] = best, 0.0
            size += 1
    return size


@step
def _try_states(samples: Floats, place: int, size: int, costs: Floats, work: Work) -> float:
    """Give one edge its best state, and return the gain in score."""
    entries, trial, kept = work.entries, work.trial, work.states[place]
    start = best = _evaluate(samples, entries, size, work) - costs[kept]
    present, ceiling = kept, np.inf
    for state in (BOTH, SHARED, FIRST, SECOND, ABSENT):
        # No state fits better than a weight for each condition.
        if state == present or ceiling - costs[state] <= best:
            continue
        for k in range(2):
            for other in range(size):
                trial[k, other] = entries[k, other]
        if state == SHARED:
            trial[0, place] = trial[1, place] = (trial[0, place] + trial[1, place]) / 2
        for k in range(2):
            if state != SHARED and not state & (k + 1):
                trial[k, place] = 0.0
        work.states[place] = state
        fit = _newton(samples, trial, size, work)
        if state == BOTH:
            ceiling = fit
        if fit - costs[state] > best + 1e-6:
            best, kept = fit - costs[state], state
            for k in range(2):
                for other in range(size):
                    entries[k, other] = trial[k, other]
    work.states[place] = kept
    return best - start


@step
def _evaluate(samples: Floats, entries: Floats, size: int, work: Work) -> float:
    """The row's share of 2 l, which is the sum of n log(u^2 / R). Leaves the slopes."""
    total = 0.0
    for k in range(samples.size):
        multiply(work.blocks[k], entries[k], size, work.slopes[k])
        residual = u = 0.0
        for place in range(size):
            residual += entries[k, place] * work.slopes[k, place]
            u += entries[k, place] * work.local[k, place]
        for place in range(size):
            work.slopes[k, place] /= residual
            work.reaches[k, place] = work.local[k, place] / u
        work.residuals[k] = residual
        total += samples[k] * np.log(u * u / residual)
    return total


@step
def _newton(samples: Floats, entries: Floats, size: int, work: Work) -> float:
    """Maximise over the weights that the states leave free, by Newton steps with halving."""
    slots, free = work.slots, ZERO
    for place in range(1, size):
        state = work.states[place]
        for k in range(samples.size):
            slots[k, place] = free if state == SHARED or state & (k + 1) else -1
            free += slots[k, place] >= 0 and (state != SHARED or k == samples.size - 1)
    value = _evaluate(samples, entries, size, work)
    for _ in range(30):
        for exact in range(1, -1, -1):
            _differentiate(samples, size, free, 2.0 * exact, work)
            if invert(work.curvature, free):
                break
        multiply(work.curvature, work.gradient, free, work.direction)
        promise = 0.0
        for slot in range(free):
            promise += work.gradient[slot] * work.direction[slot]
        if not promise > 1e-4:
            break
        length, reached = 1.0, -np.inf
        while length > 1e-3 and not reached > value:
            for k in range(samples.size):
                for place in range(size):
                    work.moved[k, place] = entries[k, place]
                    if place and slots[k, place] >= 0:
                        work.moved[k, place] -= length * work.direction[slots[k, place]]
            reached, length = _evaluate(samples, work.moved, size, work), length / 2
        if not reached > value:
            break
        value = reached
        for k in range(samples.size):
            for place in range(size):
                entries[k, place] = work.moved[k, place]
    return value


@step
def _differentiate(samples: Floats, size: int, free: int, bend: float, work: Work) -> None:
    """The gradient and curvature of -l. A `bend` of 2 is exact, and one of 0 always definite."""
    for a in range(free):
        work.gradient[a] = 0.0
        for b in range(free):
            work.curvature[a, b] = 0.0
    for k in range(samples.size):
        slots, slopes, reaches, n = work.slots[k], work.slopes[k], work.reaches[k], samples[k]
        scale = 1 / work.residuals[k]
        for a in range(1, size):
            if slots[a] >= 0:
                work.gradient[slots[a]] += n * (slopes[a] - reaches[a])
                for b in range(1, size):
                    if slots[b] >= 0:
                        entry = work.blocks[k, a, b] * scale + reaches[a] * reaches[b]
                        entry -= bend * slopes[a] * slopes[b]
                        work.curvature[slots[a], slots[b]] += n * entry
