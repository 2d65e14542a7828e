"""Penalised fits, one entry (or one pair of entries, for two conditions) at a time."""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats
from genewire.compiled import inlined, kernel, step
from genewire.methods.sem.algebra import Model, column, multiply, set_row, subtract
from genewire.methods.sem.blocks import Blocks

# Exact entry updates of the likelihood; proximal steps on it; the same with no determinant and a
# fixed noise; and that with penalties on the mean and the difference of the two weights.
EXACT, LINEARISED, CONVEX, SPLIT = range(4)
_MOST_SWEEPS, _MOST_PASSES = 30, 300
_SETTLED = 0.02


class Penalties(NamedTuple):
    """For each gene and member. An infinite one closes the edge."""

    size: Floats
    difference: Floats
    variances: Floats
    """Each gene's noise, where it is fixed."""


class Work(NamedTuple):
    columns: Floats
    slopes: Floats  # S a
    variances: Floats
    u: Floats


def descend(blocks: Blocks, penalties: Penalties, kind: int, model: Model, entries: Floats) -> None:
    """Improve `entries`, the members' entries of A, in place. Only a likelihood moves `model`."""
    n_conditions, n_genes, size = entries.shape
    columns, slopes = np.zeros((n_conditions, n_genes)), np.zeros((n_conditions, size))
    work = Work(columns, slopes, np.ones(n_conditions), np.ones(n_conditions))
    _descend(blocks, penalties, kind, model, entries, work)


@kernel
def _descend(
    blocks: Blocks, penalties: Penalties, kind: int, model: Model, entries: Floats, work: Work
) -> None:
    n_conditions, n_genes, size = entries.shape
    likelihood = kind <= LINEARISED
    for _ in range(_MOST_SWEEPS if likelihood else 1):
        unsettled = 0.0
        for gene in range(n_genes):
            for k in range(n_conditions):
                multiply(blocks.scatter[k, gene], entries[k, gene], size, work.slopes[k])
                work.u[k], work.variances[k] = 1.0, penalties.variances[gene]
                if likelihood:
                    column(model, k, gene, work.columns[k])
            total = 0.0
            for _ in range(10 if likelihood else _MOST_PASSES):
                moved = _pass(blocks, penalties, kind, gene, entries, work)
                total += moved
                if moved < (_SETTLED if likelihood else 1e-4):
                    break
            unsettled += total
            for k in range(n_conditions if likelihood and total > 0 else 0):
                set_row(model, k, blocks.members[gene], entries[k, gene], size, work.columns[k])
        if unsettled < _SETTLED * n_genes:
            break


@step
def _pass(
    blocks: Blocks, penalties: Penalties, kind: int, gene: int, entries: Floats, work: Work
) -> float:
    """Update each candidate once. Returns the squared moves, in standard errors."""
    n_conditions, _, size = entries.shape
    slopes, u, variances, n, last = (
        work.slopes,
        work.u,
        work.variances,
        blocks.samples,
        n_conditions - 1,
    )
    for k in range(n_conditions if kind <= LINEARISED else 0):
        residual = 0.0
        for place in range(size):
            residual += entries[k, gene, place] * slopes[k, place]
        variances[k] = residual / n[k]
    moved = 0.0
    for place in range(1, size):
        source, penalty = blocks.members[gene, place], penalties.size[gene, place]
        b1, b2 = -entries[0, gene, place], -entries[last, gene, place]
        t1, t2 = work.columns[0, source] / u[0], work.columns[last, source] / u[last]
        pull1 = slopes[0, place] / variances[0] - n[0] * t1
        pull2 = slopes[last, place] / variances[last] - n[last] * t2
        if b1 == 0 and b2 == 0 and kind != SPLIT and max(abs(pull1), abs(pull2)) <= penalty:
            continue
        s1 = blocks.scatter[0, gene, place, place] / variances[0]
        s2 = blocks.scatter[last, gene, place, place] / variances[last]
        if kind == EXACT:
            mean = b1 + slopes[0, place] / variances[0] / s1
            new1 = new2 = best_entry(n[0], t1, 1 + t1 * b1, s1, mean, penalty)
        else:
            bound, new1, new2 = max(s1 + n[0] * t1 * t1, s2 + n[last] * t2 * t2), b1, b2
            for _ in range(30):
                z1, z2, fusing = (
                    b1 + pull1 / bound,
                    b2 + pull2 / bound,
                    penalties.difference[gene, place],
                )
                new1, new2 = proximal(z1, z2, penalty / bound, fusing / bound, kind == SPLIT)
                # Backtrack while the step would change a determinant by much.
                if max(abs(t1 * (new1 - b1)), abs(t2 * (new2 - b2))) < 0.25:
                    break
                bound *= 2
        for k in range(n_conditions):
            change, t = (new2 - b2, t2) if k else (new1 - b1, t1)
            if change != 0:
                entries[k, gene, place] = -(new2 if k else new1)
                subtract(slopes[k], change, blocks.scatter[k, gene, place])
                u[k] *= 1 - t * change
                moved += change * change * (s2 if k else s1)
    return moved


@inlined
def _soft(value: float, by: float) -> float:
    return value - by if value > by else value + by if value < -by else 0.0


@inlined
def proximal(z1: float, z2: float, size: float, fusing: float, split: bool) -> tuple[float, float]:
    """The pair nearest to z under size (|b1| + |b2|) + fusing |b1 - b2|; if `split`, under
    size |b1 + b2| + fusing |b1 - b2|."""
    mean, half = (z1 + z2) / 2, _soft((z1 - z2) / 2, fusing)
    if split:
        return _soft(mean, size) + half, _soft(mean, size) - half
    return _soft(mean + half, size), _soft(mean - half, size)


@step
def best_entry(n: float, c: float, c0: float, s: float, mean: float, penalty: float) -> float:
    """The b that maximises n log|c0 - c b| - (s / 2) (b - mean)^2 - penalty |b|."""
    best, highest = 0.0, n * np.log(abs(c0)) - s / 2 * mean * mean
    for sign in (1.0, -1.0):
        h = mean - sign * penalty / s
        # With b = h - x, the roots solve c x^2 + (c0 - c h) x - n c / s = 0.
        linear = c0 - c * h
        far = linear + np.copysign(np.sqrt(linear * linear + 4 * n * c * c / s), linear)
        for b in (h - 2 * n * c / s / far, h + far / (2 * c)):
            if b * sign > 0:
                value = n * np.log(abs(c0 - c * b)) - s / 2 * (b - mean) ** 2 - penalty * abs(b)
                if value > highest:
                    best, highest = b, value
    return best
