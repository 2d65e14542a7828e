"""Choosing each gene's parents on its own, which time order allows."""

import numpy as np

from genewire.arrays import Bools
from genewire.compiled import kernel, largest
from genewire.methods.bayes.scores import Score, evaluate
from genewire.methods.bayes.space import MIN_GAIN, Families, Space, candidates_of, place_of, toggle


@kernel
def choose_parents(
    score: Score, space: Space, families: Families, limited: Bools, most: int
) -> float:
    """Add or remove the best parent until none gains. At `most`, no more `limited` ones are added.
    Changes `families`, and returns their score."""
    gains, total = np.empty(space.allowed.shape[1]), 0.0
    for child in range(families.sizes.size):
        slots, variables = families.slots[child], candidates_of(space, child)
        while True:
            k = families.sizes[child]
            local = evaluate(score, space, child, slots, k, k < space.max_parents, gains)
            taken = 0
            for place in range(k):
                taken += limited[variables[slots[place]]]
            if taken >= most:
                for slot in range(gains.size):
                    if limited[variables[slot]] and place_of(slots, k, slot) < 0:
                        gains[slot] = -np.inf
            best = largest(gains)
            if not gains[best] > MIN_GAIN:
                break
            families.sizes[child] = toggle(slots, k, best)
        total += local
    return total
