"""How many of the links at a confidence would appear among unrelated genes."""

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.resample.plan import Plan

MIN_CONFIDENCE = 0.5
MAX_CHANCE = 0.05


def chance_of(real: Ints, shuffled: Ints, plan: Plan) -> Floats:
    """For each real link: (1 + links in all shuffles) / (shuffles * real links) at its confidence,
    capped at 1 and made monotone. The arguments count the resamples in which each link was found.
    """
    if not plan.shuffles:
        return np.full(real.size, np.nan)
    real_above = _at_least(real, plan.resamples)
    # Shuffles have fewer resamples. Their confidence is rounded up, and a link seen once there
    # stands for all the rarer ones that more resamples would have turned up.
    equivalent = np.arange(plan.resamples + 1) * plan.shuffle_resamples / plan.resamples
    shuffled_above = _at_least(shuffled, plan.shuffle_resamples)[
        np.maximum(equivalent.astype(int), 1)
    ]
    expected = (1 + shuffled_above / np.clip(equivalent, 1e-9, 1)) / plan.shuffles
    ratio = np.minimum(expected / np.maximum(real_above, 1), 1)
    ratio[: real.min(initial=plan.resamples)] = 1
    return np.minimum.accumulate(ratio)[real]


def _at_least(counts: Ints, most: int) -> Ints:
    return np.cumsum(np.bincount(counts, minlength=most + 1)[::-1])[::-1]


def default_threshold(confidence: Floats, chance: Floats) -> float | None:
    """0.5, or higher if chance demands it. None if no link passes."""
    confident = confidence >= MIN_CONFIDENCE
    passing = confident & ~(chance > MAX_CHANCE)
    if not passing.any():
        return None
    return MIN_CONFIDENCE if passing.sum() == confident.sum() else float(confidence[passing].min())
