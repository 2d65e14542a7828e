"""A Gibbs sampler over each gene's regulators, which can learn that a few have most targets.

A source with d other targets has prior odds in proportion to d + a. The dispersion a is sampled
too: it is small in a network of hubs, and large, so that d counts for nothing, in an even one.
"""

import math

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.compiled import kernel, step
from genewire.methods.bayes.scores import Score, evaluate
from genewire.methods.bayes.space import Families, Space, candidates_of, place_of, toggle

_DISPERSIONS = 2.0 ** np.arange(-2, 7)
# Known regulatory networks have hubs, so each doubling of the dispersion is a quarter as likely.
_LOG_PRIOR = -2 * np.log(_DISPERSIONS)
_LEAST_DEGREE = 0.2


@kernel
def sample_parents(
    score: Score,
    space: Space,
    families: Families,
    odds: Floats,
    temper: float,
    sweeps: int,
    hub_of: Ints,
    rng: np.random.Generator,
) -> tuple[Floats, float]:
    """The probability of each candidate, and the dispersion. Changes `families`.

    `odds` is each candidate's prior, and the likelihood is raised to the power `temper`. To learn
    hubs, `hub_of` gives each variable's gene, or -1 where it is none; otherwise it is all -1.
    """
    probability, gains = np.zeros(odds.shape), np.empty(odds.shape[1])
    degrees, learns = np.zeros(len(odds)), hub_of.max() >= 0
    dispersion, log_dispersions, kept = 1.0, 0.0, sweeps - (sweeps + 3) // 4
    for child in range(len(odds)):
        variables = candidates_of(space, child)
        for place in range(families.sizes[child]):
            hub = hub_of[variables[families.slots[child, place]]]
            if hub >= 0:
                degrees[hub] += 1
    for sweep in range(sweeps):
        mean, share = max(degrees.mean(), _LEAST_DEGREE), (sweep >= sweeps - kept) / kept
        if learns:
            dispersion = _draw_dispersion(degrees, mean, rng)
        log_dispersions += share * math.log(dispersion)
        for child in range(len(odds)):
            variables = candidates_of(space, child)
            slots, k = families.slots[child], families.sizes[child]
            evaluate(score, space, child, slots, k, k < space.max_parents, gains)
            for slot in range(gains.size):
                if gains[slot] == -np.inf:
                    continue
                present, hub = place_of(slots, k, slot) >= 0, hub_of[variables[slot]]
                gain = temper * (-gains[slot] if present else gains[slot])
                posterior = odds[child, slot] * math.exp(min(gain, 50.0))
                if hub >= 0:
                    posterior *= (degrees[hub] - present + dispersion) / (mean + dispersion)
                chance = posterior / (1 + posterior)
                probability[child, slot] += share * chance
                if (rng.random() < chance) != present:
                    k = toggle(slots, k, slot)
                    if hub >= 0:
                        degrees[hub] += 1 - 2 * present
                    evaluate(score, space, child, slots, k, k < space.max_parents, gains)
            families.sizes[child] = k
    return probability, math.exp(log_dispersions)


@step
def _draw_dispersion(degrees: Floats, mean: float, rng: np.random.Generator) -> float:
    """By the negative binomial likelihood of the degrees, with Gumbel noise to make it a draw."""
    best, drawn = -np.inf, 1.0
    for index in range(_DISPERSIONS.size):
        a = _DISPERSIONS[index]
        merit = _LOG_PRIOR[index] - math.log(-math.log(rng.random()))
        merit += degrees.size * a * math.log(a / (a + mean))
        for degree in degrees:
            for target in range(int(degree)):
                merit += math.log((a + target) * mean / (a + mean))
        if merit > best:
            best, drawn = merit, a
    return drawn
