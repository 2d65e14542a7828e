"""Random networks with cycles, as rows of (source, target)."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from genewire.arrays import Floats, Ints

_LOOP_GAIN = 0.9
_POWER_STEPS = 200


def draw_sources(n_sources: int, size: int, hubs: bool, rng: np.random.Generator) -> Ints:
    """With hubs, the k-th busiest source has 1/k of the busiest one's targets; else all alike."""
    order = rng.permutation(n_sources)
    if not hubs:
        return order[np.arange(size) % n_sources]
    pull = 1 / np.arange(1, n_sources + 1)
    return rng.choice(order, size, p=pull / pull.sum())


def distinct_edges(edges: Ints) -> Ints:
    return np.unique(edges[edges[:, 0] != edges[:, 1]], axis=0)


def damped(edges: Ints, weights: Floats, n_genes: int) -> Floats:
    """Weaken the edges that lie on cycles, as far as needed for a single, stable steady state."""
    sources, targets = edges.T
    square = (n_genes, n_genes)
    _, part = connected_components(
        csr_array((weights, (targets, sources)), square), connection="strong"
    )
    looped = part[sources] == part[targets]
    gains = csr_array((np.abs(weights) * looped, (targets, sources)), square)
    # For any positive vector, the largest ratio bounds the spectral radius (Collatz-Wielandt).
    vector = np.ones(n_genes)
    for _ in range(_POWER_STEPS):
        vector += gains @ vector
        vector /= np.bincount(part, vector)[part]
    radius = np.full(part.max() + 1, _LOOP_GAIN)
    np.maximum.at(radius, part, gains @ vector / vector)
    return np.where(looped, weights * _LOOP_GAIN / radius[part[targets]], weights)
