"""Scores. A search sees only `evaluate`, and is compiled once for each kind of score."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload

from genewire.arrays import Floats, Ints
from genewire.compiled import OPTIONS, kernel, step
from genewire.methods.bayes.scores.discrete import DiscreteScore, discrete_family
from genewire.methods.bayes.scores.gaussian import GaussianScore, gaussian_family
from genewire.methods.bayes.space import Families, Space, candidates_of

Score = GaussianScore | DiscreteScore
_FAMILY: dict[type, Any] = {GaussianScore: gaussian_family, DiscreteScore: discrete_family}


def _likelihood(
    score: Score, space: Space, child: int, slots: Ints, k: int, grow: bool, gains: Floats
) -> float:
    return float(_FAMILY[type(score)](score, space, child, slots, k, grow, gains))


def _choose_likelihood(
    score: Any, space: Space, child: int, slots: Ints, k: int, grow: bool, gains: Floats
) -> Callable[..., float]:
    return _FAMILY[score.instance_class].py_func


overload(_likelihood, jit_options={"_nrt": False, **OPTIONS}, strict=False)(_choose_likelihood)


@step
def evaluate(
    score: Score, space: Space, child: int, slots: Ints, k: int, grow: bool, gains: Floats
) -> float:
    """Score `child` with the parents `slots[:k]`, prior included.

    Fills `gains` with the change from adding or removing each candidate: minus infinity where the
    space rules that out, and for every addition unless `grow`.
    """
    local = _likelihood(score, space, child, slots, k, grow, gains)
    genes, allowed, removals = candidates_of(space, child), space.allowed[child], score.removals
    if not grow:
        for slot in range(gains.size):
            gains[slot] = -np.inf
    elif space.candidates.shape[0] == 1:
        for slot in range(gains.size):
            gain = gains[slot] - space.costs[slot]
            gains[slot] = gain if allowed[slot] else -np.inf
    else:
        for slot in range(gains.size):
            gain = gains[slot] - space.costs[np.uint32(genes[slot])]
            gains[slot] = gain if allowed[slot] else -np.inf
    for place in range(k):
        slot = slots[place]
        cost = space.costs[genes[slot]]
        gains[slot] = -np.inf if space.required[child, slot] else removals[place] + cost
        local -= cost
    return local


@kernel
def local_scores(score: Score, space: Space, families: Families) -> Floats:
    """Each gene's term of the network's score."""
    scores, gains = np.empty(families.sizes.size), np.empty(space.allowed.shape[1])
    for child in range(scores.size):
        k = int(families.sizes[child])
        scores[child] = evaluate(score, space, child, families.slots[child], k, child < 0, gains)
    return scores
