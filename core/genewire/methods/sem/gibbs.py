"""A Gibbs sampler for B under normal-exponential-gamma (NEG) priors, in one or two conditions.

Each `contrast` c of an edge's weights b has a factor of its own:
c . b / s ~ N(0, tau), tau ~ Exp(psi), psi ~ Gamma(1/2, rate).
Without the determinant a row is normal. The determinant adds the factor u^n for each condition,
where u is linear in the row; so u is drawn first, by Metropolis, and then the row given u.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats
from genewire.compiled import kernel, step
from genewire.methods.linear import dot, invert
from genewire.methods.sem.algebra import (
    Model,
    column,
    multiply,
    quadratic,
    set_row,
    subtract,
)
from genewire.methods.sem.blocks import Blocks, as_entries

_FLOOR = 1e-12
# A start far in the tail would refuse every proposal, so the first sweeps take them all.
_FREE_SWEEPS = 10


class Prior(NamedTuple):
    contrasts: Floats
    scales: Floats
    """s, for each gene and candidate."""
    rate: float


class Chain(NamedTuple):
    entries: Floats
    taus: Floats
    columns: Floats
    factor: Floats  # the row's precision, then its Cholesky factor L
    solved: Floats  # L^-1 times the linear term, and times each condition's z
    draw: Floats
    spread: Floats  # the inverse covariance of u
    curvature: Floats
    small: Floats

    @classmethod
    def at(cls, start: Floats, prior: Prior) -> "Chain":
        n_conditions, n_genes, size = start.shape
        free = n_conditions * size
        return cls(
            np.ascontiguousarray(as_entries(start)),
            np.ones((n_genes, size, len(prior.contrasts))),
            np.zeros((n_conditions, n_genes)),
            np.zeros((free, free)),
            np.zeros((n_conditions + 1, free)),
            np.zeros(free),
            np.zeros((2, 2)),
            np.zeros((2, 2)),
            np.zeros((7, n_conditions)),
        )


def run_chain(
    blocks: Blocks, prior: Prior, start: Floats, sweeps: int, rng: np.random.Generator
) -> Iterator[Floats]:
    """The weights of every condition, gene and candidate after each sweep."""
    model, chain = Model.of(blocks.dense(start)), Chain.at(start, prior)
    n_conditions, n_genes, size = start.shape
    factors = chain.taus.shape
    # F is profiled out. Integrating it out would lower this, and leave the posterior improper.
    shapes = np.repeat(blocks.samples[:, None] / 2, n_genes, axis=1)
    for sweep in range(sweeps):
        randomness = Randomness(
            rng.standard_gamma(shapes),
            rng.standard_gamma(1.5, factors),
            rng.standard_normal(factors),
            rng.random(factors),
            rng.standard_normal((n_genes, n_conditions * (size + 1))),
            np.where(sweep < _FREE_SWEEPS, 0.0, rng.random(n_genes)),
        )
        _sweep(blocks, prior, model, chain, randomness)
        yield -chain.entries[..., 1:]


class Randomness(NamedTuple):
    noise: Floats
    psi: Floats
    tau_normal: Floats
    tau_uniform: Floats
    row: Floats
    acceptance: Floats


@kernel
def _sweep(blocks: Blocks, prior: Prior, model: Model, chain: Chain, random: Randomness) -> None:
    n_conditions, n_genes, size = chain.entries.shape
    for gene in range(n_genes):
        for k in range(n_conditions):
            column(model, k, gene, chain.columns[k])
        _likelihood(blocks, gene, chain, random)
        _add_prior(blocks, prior, gene, chain, random)
        if _factorise(chain) and _draw_row(blocks, gene, chain, random):
            for k in range(n_conditions):
                entries = chain.entries[k, gene]
                for place in range(1, size):
                    weight = chain.draw[(place - 1) * n_conditions + k]
                    entries[place] = -weight * blocks.open[gene, place]
                set_row(model, k, blocks.members[gene], entries, size, chain.columns[k])


@step
def _likelihood(blocks: Blocks, gene: int, chain: Chain, random: Randomness) -> None:
    """Draw the noise, and set the row's precision, its linear term and z. An edge's weights in
    the conditions are neighbours."""
    n_conditions, _, size = chain.entries.shape
    for a in range(chain.draw.size):
        for b in range(a + 1):
            chain.factor[a, b] = 0.0
        for k in range(n_conditions):
            chain.solved[k + 1, a] = 0.0
    for k in range(n_conditions):
        scatter = blocks.scatter[k, gene]
        precision = 2 * random.noise[k, gene] / quadratic(scatter, chain.entries[k, gene], size)
        for a in range(1, size):
            row, is_open = (a - 1) * n_conditions + k, blocks.open[gene, a]
            chain.solved[0, row] = precision * scatter[a, 0] * is_open
            chain.solved[k + 1, row] = chain.columns[k, blocks.members[gene, a]] * is_open
            for b in range(1, a + 1):
                entry = precision * scatter[a, b] * is_open * blocks.open[gene, b]
                chain.factor[row, (b - 1) * n_conditions + k] = entry


@step
def _add_prior(blocks: Blocks, prior: Prior, gene: int, chain: Chain, random: Randomness) -> None:
    n_conditions, _, size = chain.entries.shape
    for edge in range(size - 1):
        scale, first = prior.scales[gene, edge], edge * n_conditions
        for factor in range(len(prior.contrasts)):
            at, x = (gene, edge, factor), 0.0
            for k in range(n_conditions):
                x += prior.contrasts[factor, k] * chain.entries[k, gene, edge + 1] / scale
            psi = random.psi[at] / (prior.rate + chain.taus[at])
            # 1 / tau is inverse Gaussian, drawn in a form that keeps its digits for a large mean.
            mean = np.sqrt(2 * psi) / max(abs(x), _FLOOR)
            y = mean * random.tau_normal[at] ** 2 / (4 * psi)
            ratio = 1 + y + np.sqrt(y * (y + 2))
            smaller = random.tau_uniform[at] * (1 + ratio) <= ratio
            chain.taus[at] = max(ratio / mean if smaller else 1 / (ratio * mean), _FLOOR)
            precision = 1 / (chain.taus[at] * scale * scale)
            for k in range(n_conditions):
                for other in range(k + 1):
                    product = prior.contrasts[factor, k] * prior.contrasts[factor, other]
                    chain.factor[first + k, first + other] += precision * product


@step
def _factorise(chain: Chain) -> bool:
    factor, solved = chain.factor, chain.solved
    for a in range(len(factor)):
        for b in range(a):
            factor[a, b] = (factor[a, b] - dot(factor[a, :b], factor[b, :b])) / factor[b, b]
        pivot = factor[a, a] - dot(factor[a, :a], factor[a, :a])
        if not pivot > 0:
            return False
        factor[a, a] = np.sqrt(pivot)
        for side in range(len(solved)):
            solved[side, a] = (solved[side, a] - dot(factor[a, :a], solved[side, :a])) / factor[
                a, a
            ]
    return True


@step
def _draw_row(blocks: Blocks, gene: int, chain: Chain, random: Randomness) -> bool:
    """Leaves the row in `draw`. False if the proposed u is refused."""
    n, draw, solved, normal = blocks.samples, chain.draw, chain.solved, random.row[gene]
    centre, u, gap, shift = chain.small[0], chain.small[1], chain.small[2], chain.small[3]
    for k in range(n.size):
        centre[k] = chain.columns[k, gene] - dot(solved[k + 1], solved[0])
        for other in range(n.size):
            chain.spread[k, other] = dot(solved[k + 1], solved[other + 1]) + _FLOOR * (k == other)
    if not _draw_u(n, normal[draw.size :], random.acceptance[gene], chain):
        return False
    for a in range(draw.size):
        draw[a] = solved[0, a] + normal[a]
    for k in range(n.size):
        gap[k] = u[k] - (chain.columns[k, gene] - dot(solved[k + 1], draw))
    multiply(chain.spread, gap, n.size, shift)
    for k in range(n.size):
        subtract(draw, shift[k], solved[k + 1])
    for a in range(draw.size - 1, -1, -1):
        draw[a] /= chain.factor[a, a]
        subtract(draw[:a], draw[a], chain.factor[a])
    return True


@step
def _draw_u(n: Floats, normal: Floats, uniform: float, chain: Chain) -> bool:
    """Propose from the Laplace approximation of u^n N(u; centre, v), against the present u = 1."""
    centre, u, gap, pull = chain.small[0], chain.small[1], chain.small[2], chain.small[3]
    mode, move, spread, curvature = chain.small[4], chain.small[5], chain.spread, chain.curvature
    for k in range(n.size):
        mode[k] = (centre[k] + np.sqrt(centre[k] ** 2 + 4 * n[k] * spread[k, k])) / 2
    invert(spread, n.size)
    for _ in range(3):
        for k in range(n.size):
            gap[k] = centre[k] - mode[k]
            for other in range(n.size):
                curvature[k, other] = spread[k, other] + (k == other) * n[k] / mode[k] ** 2
        multiply(spread, gap, n.size, pull)
        for k in range(n.size):
            pull[k] += n[k] / mode[k]
        invert(curvature, n.size)
        multiply(curvature, pull, n.size, move)
        for k in range(n.size):
            mode[k] = max(mode[k] + move[k], mode[k] / 2)
    u[0] = mode[0] + np.sqrt(curvature[0, 0]) * normal[0]
    if n.size == 2:
        slope = curvature[1, 0] / curvature[0, 0]
        left = np.sqrt(curvature[1, 1] - slope * curvature[1, 0])
        u[1] = mode[1] + slope * (u[0] - mode[0]) + left * normal[1]
    invert(curvature, n.size)
    log_ratio = 0.0
    for k in range(n.size):
        log_ratio += n[k] * np.log(u[k]) + normal[k] ** 2 / 2
        gap[k], pull[k], move[k] = u[k] - centre[k], 1 - centre[k], 1 - mode[k]
    log_ratio += (quadratic(spread, pull, n.size) - quadratic(spread, gap, n.size)) / 2
    # A u below 0 makes the ratio NaN, and is refused.
    return np.log(uniform) < log_ratio - quadratic(curvature, move, n.size) / 2
