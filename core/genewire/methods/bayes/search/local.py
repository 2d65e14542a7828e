"""Searches that change one edge at a time. Each ends in a local optimum."""

import math

import numpy as np

from genewire.arrays import Ints
from genewire.compiled import kernel, step
from genewire.methods.bayes.scores import Score, local_scores
from genewire.methods.bayes.search.moves import (
    Walk,
    apply_move,
    begin,
    move_gain,
    new_walk,
    next_move,
    refresh,
)
from genewire.methods.bayes.space import MIN_GAIN, Families, Space, candidates_of, slot_of

_ANNEALING_SWEEPS = 100
# The first temperature, as a share of what a typical edge is worth.
_HEAT = 0.2
_COOLING = 20.0


def greedy(score: Score, space: Space, start: Families, rng: np.random.Generator) -> Families:
    """Take the best move until none gains."""
    return _climbed(score, space, start).families


def tabu(score: Score, space: Space, start: Families, rng: np.random.Generator) -> Families:
    """Go on past the optimum by the best move that undoes no recent one."""
    walk = _climbed(score, space, start)
    best, n_genes = walk.families.copy(), start.sizes.size
    recent = np.full((max(10, n_genes // 2), 2), -1)
    _wander(score, space, walk, best, recent, max(100, 3 * n_genes))
    return greedy(score, space, best, rng)


def anneal(score: Score, space: Space, start: Families, rng: np.random.Generator) -> Families:
    """Heat the greedy optimum and cool it slowly. Keeps the better of the two."""
    walk = _climbed(score, space, start)
    first = walk.families.copy()
    worth = -np.take_along_axis(walk.gains, first.slots, axis=1)
    worth = worth[(np.arange(worth.shape[1]) < first.sizes[:, None]) & np.isfinite(worth)]
    if not worth.size:
        return first
    hottest = _HEAT * max(float(np.median(worth)), 1.0)
    for temperature in np.geomspace(hottest, hottest / _COOLING, _ANNEALING_SWEEPS):
        _heat_bath(score, space, walk, temperature, rng)
    cooled = greedy(score, space, walk.families, rng)
    return max(first, cooled, key=lambda found: local_scores(score, space, found).sum())


def _climbed(score: Score, space: Space, start: Families) -> Walk:
    walk = new_walk(space, start)
    _climb(score, space, walk)
    return walk


@kernel
def _climb(score: Score, space: Space, walk: Walk) -> None:
    begin(score, space, walk)
    moved = True
    while moved:
        refresh(space, walk)
        moved = False
        while True:
            gene, slot, _ = next_move(space, walk, MIN_GAIN)
            if gene < 0:
                break
            apply_move(score, space, walk, gene, slot)
            moved = True


@kernel
def _wander(
    score: Score, space: Space, walk: Walk, best: Families, recent: Ints, patience: int
) -> None:
    height, peak, idle, turn, saved = 0.0, 0.0, 0, 0, True
    while idle < patience:
        oldest = recent[turn % len(recent)]
        if oldest[0] >= 0:
            _set_tabu(space, walk, oldest[0], oldest[1], False)
        gene, slot, gain = next_move(space, walk, -np.inf)
        if not saved and gain <= MIN_GAIN:
            _copy_families(walk.families, best)
            saved = True
        if gene < 0:
            return
        apply_move(score, space, walk, gene, slot)
        _set_tabu(space, walk, gene, slot, True)
        oldest[0], oldest[1] = gene, slot
        height, turn, idle = height + gain, turn + 1, idle + 1
        if height > peak + MIN_GAIN:
            peak, idle, saved = height, 0, False


@step
def _copy_families(source: Families, target: Families) -> None:
    for gene in range(source.sizes.size):
        target.sizes[gene] = source.sizes[gene]
        for place in range(source.sizes[gene]):
            target.slots[gene, place] = source.slots[gene, place]


@step
def _set_tabu(space: Space, walk: Walk, gene: int, slot: int, tabu: bool) -> None:
    other = candidates_of(space, gene)[slot]
    back = slot_of(space, other, gene)
    walk.tabu[gene, slot] = tabu
    if back >= 0:
        walk.tabu[other, back] = tabu
    walk.bounds[gene] = walk.bounds[other] = np.inf


@kernel
def _heat_bath(
    score: Score, space: Space, walk: Walk, temperature: float, rng: np.random.Generator
) -> None:
    """Let each gene stay, or make one of its moves, with odds of exp(gain / temperature)."""
    for gene in range(walk.bounds.size):
        chosen, top = -1, _gumbel(rng.random()) * temperature
        for slot in range(walk.gains.shape[1]):
            if walk.gains[gene, slot] > -8 * temperature:
                drawn = move_gain(space, walk, gene, slot) + _gumbel(rng.random()) * temperature
                if drawn > top:
                    chosen, top = slot, drawn
        if chosen >= 0:
            apply_move(score, space, walk, gene, chosen)


@step
def _gumbel(uniform: float) -> float:
    return -math.log(-math.log(uniform))
