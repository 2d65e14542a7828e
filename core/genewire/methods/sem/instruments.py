"""The instrument test: does the target follow the part of its source that genotypes predict?

A hidden confounder moves source and target together, but it cannot move the genotypes.
"""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.compiled import kernel, step
from genewire.methods.linear import dot, invert
from genewire.methods.sem.algebra import ZERO, multiply, quadratic, subtract
from genewire.methods.sem.condition import Condition

_COLLINEAR = 1e-8


class Genetics(NamedTuple):
    expression: Floats
    markers: Floats
    basis: Floats
    linked: Bools
    effects: Floats  # T F, for each gene that is a source
    predicted: Floats  # T F X


class Work(NamedTuple):
    instruments: Floats
    genes: Floats  # the parents, then the target
    cross: Floats
    scatter: Floats
    kept: Ints
    system: Floats
    normal: Floats
    moment: Floats
    solution: Floats


def confirm(condition: Condition, weights: Floats, least_z: float) -> Floats:
    """The instrumental estimates of those edges of `weights` that pass; 0 for the others."""
    edges = weights != 0
    for _ in range(2):
        weights, _errors = estimate(condition, weights, edges, least_z)
    return weights


def estimate(
    condition: Condition, weights: Floats, edges: Bools, least_z: float
) -> tuple[Floats, Floats]:
    """Estimates and standard errors of the `edges`, with instruments from the network `weights`.
    Both are 0 for a parent that has no instrument of its own, or that falls below `least_z`."""
    estimates, errors = np.zeros(weights.shape), np.zeros(weights.shape)
    targets, parents = (np.ascontiguousarray(genes) for genes in np.nonzero(edges))
    if not targets.size:
        return estimates, errors
    sources = np.flatnonzero(edges.any(axis=0) | weights.any(axis=0))
    rows = np.eye(sources.size) - weights[np.ix_(sources, sources)]
    own, _ = condition.own_effects(rows @ condition.expression[sources], sources)
    direct = np.zeros((sources.size, len(condition.markers)))
    np.put_along_axis(direct, condition.rules.own[sources], own, axis=1)
    effects = np.ascontiguousarray(np.linalg.solve(rows, direct))
    genetics = Genetics(
        condition.expression,
        condition.markers,
        condition.own_basis[0],
        condition.rules.linked,
        effects,
        effects @ condition.markers,
    )
    room = np.bincount(targets).max() + 1
    instruments, genes = np.zeros((2, room, condition.expression.shape[1]))
    cross, scatter, system, normal = np.zeros((4, room, room))
    kept, (moment, solution) = np.zeros(room, np.int64), np.zeros((2, room))
    work = Work(instruments, genes, cross, scatter, kept, system, normal, moment, solution)
    starts = np.searchsorted(targets, np.arange(len(weights) + 1))
    places = np.searchsorted(sources, parents)
    _test(genetics, starts, parents, places, condition.freedom, least_z, work, estimates, errors)
    return estimates, errors


@kernel
def _test(
    genetics: Genetics,
    starts: Ints,
    parents: Ints,
    places: Ints,
    freedom: float,
    least_z: float,
    work: Work,
    estimates: Floats,
    errors: Floats,
) -> None:
    for target in range(starts.size - 1):
        first, last = starts[target], starts[target + 1]
        if first == last:
            continue
        _load(genetics, target, parents[first:last], places[first:last], work)
        size, left = ZERO, freedom
        for marker in range(genetics.basis.shape[1]):
            left -= dot(genetics.basis[target, marker], genetics.basis[target, marker])
        for place in range(last - first):
            whole = genetics.predicted[places[first + place]]
            if dot(work.instruments[place], work.instruments[place]) > _COLLINEAR * (
                dot(whole, whole) + _COLLINEAR
            ):
                work.kept[size] = place
                size += 1
        while size:
            weakest = _solve(last - first, size, left, least_z, work)
            if weakest < 0:
                break
            size -= 1
            for place in range(weakest, size):
                work.kept[place] = work.kept[place + 1]
        for place in range(size):
            estimates[target, parents[first + work.kept[place]]] = work.solution[place]
            errors[target, parents[first + work.kept[place]]] = work.moment[place]


@step
def _load(genetics: Genetics, target: int, parents: Ints, places: Ints, work: Work) -> None:
    """The instruments and the genes, without the target's markers and those linked to them."""
    size = parents.size
    for place in range(size + 1):
        gene, instrument = work.genes[place], work.instruments[place]
        row, source = (parents[place], places[place]) if place < size else (target, places[0])
        for sample in range(gene.size):
            gene[sample] = genetics.expression[row, sample]
            instrument[sample] = genetics.predicted[source, sample]
        for marker in range(len(genetics.markers) if place < size else 0):
            if genetics.linked[target, marker]:
                subtract(instrument, genetics.effects[source, marker], genetics.markers[marker])
        for marker in range(genetics.basis.shape[1]):
            along = genetics.basis[target, marker]
            subtract(gene, dot(gene, along), along)
            subtract(instrument, dot(instrument, along), along)
    for a in range(size + 1):
        for b in range(size + 1):
            work.scatter[a, b] = dot(work.genes[a], work.genes[b])


@step
def _solve(target: int, size: int, freedom: float, least_z: float, work: Work) -> int:
    """Two-stage least squares on the kept parents. Leaves the estimates in `solution` and their
    errors in `moment`. Returns the place of the parent to drop, or -1 if all pass."""
    kept, system, normal = work.kept, work.system, work.normal
    for a in range(size):
        instrument = work.instruments[kept[a]]
        for b in range(size + 1):
            work.cross[a, b] = dot(instrument, work.genes[kept[b] if b < size else target])
        for b in range(a + 1):
            system[a, b] = system[b, a] = dot(instrument, work.instruments[kept[b]])
        work.moment[a] = system[a, a]
    # Elimination makes the instruments orthogonal, and shows one that repeats the earlier ones.
    for a in range(size):
        if not system[a, a] > _COLLINEAR * work.moment[a]:
            return a
        for later in range(a + 1, size):
            factor = system[later, a] / system[a, a]
            subtract(system[later], factor, system[a])
            subtract(work.cross[later], factor, work.cross[a])
    for a in range(size):
        for b in range(size + 1):
            normal[a, b] = 0.0
            for c in range(size):
                normal[a, b] += work.cross[c, a] * work.cross[c, b] / system[c, c]
        work.moment[a] = normal[a, size]
    if not invert(normal, size):
        return size - 1
    multiply(normal, work.moment, size, work.solution)
    for place in range(target + 1):
        work.moment[place] = 1.0 if place == target else 0.0
    for a in range(size):
        work.moment[kept[a]] = -work.solution[a]
    variance = max(quadratic(work.scatter, work.moment, target + 1), 1e-9) / max(freedom - size, 1)
    weakest = -1
    for a in range(size):
        work.moment[a] = np.sqrt(variance * normal[a, a])
        if abs(work.solution[a]) < least_z * work.moment[a]:
            weakest, least_z = a, abs(work.solution[a]) / work.moment[a]
    return weakest
