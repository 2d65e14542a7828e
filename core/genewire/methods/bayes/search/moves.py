"""Add, remove and reverse: the moves of the greedy, tabu and annealing searches.

The gain of every move is kept, and a move rescores only the genes whose parents it changes.
A move is a gene and a slot. Adding one of the gene's own children means reversing that edge.
"""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.compiled import inlined, largest, step
from genewire.methods.bayes.scores import Score, evaluate
from genewire.methods.bayes.search.reach import Reach, connect, holds, new_reach, rebuild
from genewire.methods.bayes.space import (
    Families,
    Space,
    candidates_of,
    place_of,
    slot_of,
    toggle,
)

# Rebuilding the reach costs time in proportion to the genes, so large networks do it less often.
_GENES_PER_STALE_EDGE = 100


class Walk(NamedTuple):
    """A network in the middle of a search."""

    families: Families
    gains: Floats  # (genes, slots)
    bounds: Floats  # (genes,): no move of the gene is known to gain more
    tabu: Bools  # (genes, slots)
    reach: Reach
    stale_edges: Ints  # (1,): removals since the reach was rebuilt


def new_walk(space: Space, start: Families) -> Walk:
    n_genes = start.sizes.size
    return Walk(
        start.copy(),
        np.empty(space.allowed.shape),
        np.empty(n_genes),
        np.zeros(space.allowed.shape, np.bool_),
        new_reach(n_genes),
        np.zeros(1, np.int64),
    )


@step
def begin(score: Score, space: Space, walk: Walk) -> None:
    for gene in range(walk.bounds.size):
        _rescore(score, space, walk, gene)


@step
def refresh(space: Space, walk: Walk) -> None:
    """Make the reach exact, and reconsider every move that it had blocked."""
    rebuild(walk.reach, space, walk.families)
    walk.stale_edges[0] = 0
    for gene in range(walk.bounds.size):
        walk.bounds[gene] = best_move(space, walk, gene)[1]


@step
def _rescore(score: Score, space: Space, walk: Walk, gene: int) -> None:
    k = walk.families.sizes[gene]
    slots = walk.families.slots[gene]
    evaluate(score, space, gene, slots, k, k < space.max_parents, walk.gains[gene])


@inlined
def _edge_back(space: Space, walk: Walk, gene: int, other: int) -> int:
    """The slot in which `gene` is a parent of `other`, or -1."""
    for place in range(walk.families.sizes[other]):
        slot = walk.families.slots[other, place]
        if candidates_of(space, other)[slot] == gene:
            return slot
    return -1


@inlined
def move_gain(space: Space, walk: Walk, gene: int, slot: int) -> float:
    """What a move gains, or minus infinity if it is tabu or would close a cycle."""
    if walk.tabu[gene, slot]:
        return -np.inf
    gain: float = walk.gains[gene, slot]
    other, below = candidates_of(space, gene)[slot], walk.reach.descendants[gene]
    if not holds(below, other):
        return gain
    if place_of(walk.families.slots[gene], walk.families.sizes[gene], slot) >= 0:
        return gain
    back = _edge_back(space, walk, gene, other)
    if back < 0:
        return -np.inf
    for place in range(walk.families.sizes[other]):
        rival = walk.families.slots[other, place]
        if rival != back and holds(below, candidates_of(space, other)[rival]):
            return -np.inf
    return gain + walk.gains[other, back]


@step
def best_move(space: Space, walk: Walk, gene: int) -> tuple[int, float]:
    gains, best, best_gain = walk.gains[gene], -1, -np.inf
    if walk.families.sizes[gene] >= space.max_parents:
        for place in range(walk.families.sizes[gene]):
            slot = walk.families.slots[gene, place]
            if gains[slot] > best_gain and not walk.tabu[gene, slot]:
                best, best_gain = slot, gains[slot]
        return best, best_gain
    best = largest(gains)
    best_gain = move_gain(space, walk, gene, best)
    if best_gain >= gains[best]:
        return best, best_gain
    for slot in range(gains.size):
        if gains[slot] > best_gain:
            gain = move_gain(space, walk, gene, slot)
            if gain > best_gain:
                best, best_gain = slot, gain
    return best, best_gain


@step
def next_move(space: Space, walk: Walk, floor: float) -> tuple[int, int, float]:
    """The best move of all that gains more than `floor`. Its gene is -1 if there is none."""
    while True:
        gene = largest(walk.bounds)
        if walk.bounds[gene] <= floor:
            return -1, -1, floor
        slot, gain = best_move(space, walk, gene)
        if gain >= walk.bounds[gene]:
            return gene, slot, gain
        walk.bounds[gene] = gain


@step
def apply_move(score: Score, space: Space, walk: Walk, gene: int, slot: int) -> None:
    families, other = walk.families, candidates_of(space, gene)[slot]
    back = _edge_back(space, walk, gene, other)
    before = families.sizes[gene]
    families.sizes[gene] = toggle(families.slots[gene], before, slot)
    if back >= 0:
        families.sizes[other] = toggle(families.slots[other], families.sizes[other], back)
        _rescore(score, space, walk, other)
    _rescore(score, space, walk, gene)
    if back >= 0 or families.sizes[gene] < before:
        walk.stale_edges[0] += 1
    if walk.stale_edges[0] * _GENES_PER_STALE_EDGE > walk.bounds.size:
        rebuild(walk.reach, space, families)
        walk.stale_edges[0] = 0
    elif families.sizes[gene] > before:
        connect(walk.reach, other, gene)
    _update_bounds(space, walk, gene)
    if back >= 0 or families.sizes[gene] < before:
        _update_bounds(space, walk, other)


@step
def _update_bounds(space: Space, walk: Walk, gene: int) -> None:
    walk.bounds[gene] = best_move(space, walk, gene)[1]
    for place in range(walk.families.sizes[gene]):
        slot = walk.families.slots[gene, place]
        parent = candidates_of(space, gene)[slot]
        back = slot_of(space, parent, gene)
        if back >= 0:
            reversal = walk.gains[parent, back] + walk.gains[gene, slot]
            walk.bounds[parent] = max(walk.bounds[parent], reversal)
