"""The methods with NEG priors: baneg, rebda and bfdsem. One fit is one chain."""

import itertools

import numpy as np

from genewire.arrays import Floats
from genewire.methods.sem.blocks import Blocks, blocks_of, projected, ridge
from genewire.methods.sem.condition import Condition
from genewire.methods.sem.fitter import Estimate
from genewire.methods.sem.gibbs import Prior, run_chain
from genewire.methods.sem.options import SamplerOptions

_RATE = 0.01
_CALLING_Z = 3.0
_LEAST_LISTED = 0.05


def search_neg(
    contrasts: list[list[float]],
    conditions: list[Condition],
    options: SamplerOptions,
    rng: np.random.Generator,
) -> Estimate:
    blocks = blocks_of(conditions, options.candidates or 1)
    if blocks.members.shape[1] < len(blocks.members):
        start = blocks.local(np.array([condition.stepwise for condition in conditions]))
    else:
        start = ridge(projected(conditions, blocks), blocks)
    prior = prior_of(contrasts, conditions, blocks, start)
    # Each condition's weight, then their difference, then their sum.
    n_conditions, half = len(conditions), options.sweeps // 3
    own = np.eye(n_conditions)
    views = np.vstack([own, own[0] - own[-1], own.sum(axis=0)])
    negligible = _CALLING_Z * np.sqrt(views**2 @ (1 / blocks.samples))[:, None, None] * prior.scales
    sums, squares = np.zeros((2, 2, *negligible.shape))
    above, below = np.zeros((2, *negligible.shape))
    draws = run_chain(blocks, prior, start, options.sweeps, rng)
    for number, weights in enumerate(itertools.islice(draws, options.sweeps - 2 * half, None)):
        seen = (views @ weights.reshape(n_conditions, -1)).reshape(negligible.shape)
        sums[number // half] += seen / half
        squares[number // half] += seen * seen / half
        above += seen > negligible
        below += seen < -negligible
    mean = sums.mean(axis=0)
    called = mean**2 > _CALLING_Z**2 * (squares.mean(axis=0) - mean**2)
    probability = np.where(mean > 0, above, below) / (2 * half)
    support = probability[:n_conditions].max(axis=0)
    posterior = {
        "support": support,
        "called": called[:n_conditions].any(axis=0),
        "change_called": called[-2],
        "early": sums[0, -1],
        "late": sums[1, -1],
        "variance": (squares - sums**2)[:, -1].mean(axis=0),
    }
    return Estimate(
        blocks.dense(mean[:n_conditions] * (probability[:n_conditions] >= _LEAST_LISTED)),
        blocks.dense(np.minimum(probability[-2], support)),
        {name: blocks.dense(values) for name, values in posterior.items()},
    )


def prior_of(
    contrasts: list[list[float]], conditions: list[Condition], blocks: Blocks, start: Floats
) -> Prior:
    variances = np.sum([condition.moments.variances[0] for condition in conditions], axis=0)
    scales = np.sqrt(
        blocks.residuals(start).sum(axis=0)[:, None] / variances[blocks.members[:, 1:]]
    )
    return Prior(np.array(contrasts, np.float64), scales, _RATE / blocks.samples.sum())
