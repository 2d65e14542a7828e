"""Search over orders of the genes, in which each gene takes its parents from those before it.

A step lifts one gene out and puts it back at its best place, regrowing and shrinking the families
that this touches. Positions are real numbers, and only the places where some family would change
are visited, so a step costs nothing for the genes that it passes without effect.
"""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.compiled import kernel, step
from genewire.methods.bayes.scores import Score
from genewire.methods.bayes.search.memo import (
    FIRST,
    FULL,
    LAST,
    SIZE,
    WEAKEST,
    Memo,
    entry_for,
    has_parent,
    new_memo,
    overflowed,
    toggled,
)
from genewire.methods.bayes.space import MIN_GAIN, Families, Space, candidates_of

_ENTRIES_PER_GENE = 40
_LEAST_ENTRIES = 100_000
_MAX_SWEEPS = 30
# Sweeps end when one gains less than this per gene: what is left would change few edges.
_SETTLED = 0.01


class Watchers(NamedTuple):
    """For each gene, the genes that have it as a candidate, and in which slot."""

    starts: Ints  # (genes + 1,); all empty where every gene is a candidate of every other
    genes: Ints
    slots: Ints


class Ordering(NamedTuple):
    positions: Floats  # (genes,)
    entries: Ints  # (genes,): each gene's family in the memo
    interested: Bools  # (genes, slots): the candidate is a parent, or is wished for
    watchers: Watchers
    passed: Ints  # (3, genes): the genes that a step would affect, their slots and new entries
    distances: Floats  # (genes,): how far along the step each of those lies


class OrderSearch:
    """Order searches on one score, which share what they have scored."""

    def __init__(self, score: Score, space: Space) -> None:
        self.score, self.space = score, space
        self.n_genes = space.allowed.shape[0]
        self.capacity = max(_LEAST_ENTRIES, _ENTRIES_PER_GENE * self.n_genes)
        self.memo = new_memo(space, self.capacity)
        self.watchers = _watchers(space)

    def improve(
        self, start: Families, positions: Floats, rng: np.random.Generator, sweeps: int | None
    ) -> tuple[float, Families, Floats]:
        """Fit `start` to an order, and improve both. Required edges must agree with the order."""
        ordering = self._fitted(start, _ranks(positions))
        for _ in range(_MAX_SWEEPS if sweeps is None else sweeps):
            draws = np.asarray(rng.random(self.n_genes))
            turns, gain = rng.permutation(self.n_genes), 0.0
            while turns.size:
                more, done = _sweep(self.score, self.space, self.memo, ordering, turns, draws)
                turns, draws, gain = turns[done:], draws[done:], gain + more
                if turns.size:
                    families = self._families(ordering)
                    self._empty_memo(grow=not done)
                    ordering = self._fitted(families, ordering.positions)
            ordering.positions[:] = _ranks(ordering.positions)
            if gain < _SETTLED * self.n_genes:
                break
        return (
            self.memo.scores[ordering.entries].sum(),
            self._families(ordering),
            ordering.positions,
        )

    def _empty_memo(self, *, grow: bool) -> None:
        self.capacity *= 1 + grow
        self.memo = new_memo(self.space, self.capacity)

    def _fitted(self, families: Families, positions: Floats) -> Ordering:
        grow = False
        while True:
            ordering = Ordering(
                positions,
                np.zeros(self.n_genes, np.int64),
                np.zeros(self.space.allowed.shape, np.bool_),
                self.watchers,
                np.empty((3, self.n_genes), np.int64),
                np.empty(self.n_genes),
            )
            if _fit(self.score, self.space, self.memo, ordering, families):
                return ordering
            self._empty_memo(grow=grow)
            grow = True

    def _families(self, ordering: Ordering) -> Families:
        sizes = self.memo.facts[ordering.entries, SIZE]
        slots = self.memo.slots[ordering.entries]
        slots[np.arange(slots.shape[1]) >= sizes[:, None]] = 0
        return Families(slots, sizes)


def _ranks(positions: Floats) -> Floats:
    ranks = np.empty(positions.size)
    ranks[np.argsort(positions, kind="stable")] = np.arange(positions.size)
    return ranks


def _watchers(space: Space) -> Watchers:
    n_genes, n_slots = space.allowed.shape
    listed = space.candidates.ravel() if len(space.candidates) > 1 else np.empty(0, np.int64)
    return Watchers(*_invert(listed, n_genes, n_slots))


@kernel
def _invert(listed: Ints, n_genes: int, n_slots: int) -> tuple[Ints, Ints, Ints]:
    starts = np.zeros(n_genes + 2, np.int64)
    for gene in listed:
        starts[gene + 2] += 1
    for gene in range(n_genes):
        starts[gene + 2] += starts[gene + 1]
    genes, slots = np.empty(listed.size, np.int64), np.empty(listed.size, np.int64)
    for index in range(listed.size):
        at = starts[listed[index] + 1]
        genes[at], slots[at] = index // n_slots, index % n_slots
        starts[listed[index] + 1] += 1
    return starts[:-1], genes, slots


@kernel
def _fit(score: Score, space: Space, memo: Memo, ordering: Ordering, families: Families) -> bool:
    kept, positions = np.empty(families.slots.shape[1], np.int64), ordering.positions
    for gene in range(positions.size):
        k = 0
        for place in range(families.sizes[gene]):
            slot = families.slots[gene, place]
            if positions[candidates_of(space, gene)[slot]] < positions[gene]:
                kept[k] = slot
                k += 1
        entry = entry_for(score, space, memo, gene, kept, k)
        _adopt(
            memo,
            ordering,
            gene,
            _settle(score, space, memo, positions, gene, entry, positions[gene]),
        )
    return not overflowed(memo)


@kernel
def _sweep(
    score: Score, space: Space, memo: Memo, ordering: Ordering, turns: Ints, draws: Floats
) -> tuple[float, int]:
    """Move each gene of `turns`. Returns the gain, and how many moved before the memo filled."""
    total = 0.0
    for turn in range(turns.size):
        gene = turns[turn]
        # Looking both ways costs the second look little: the first left its families in the memo.
        earlier = _slide(score, space, memo, ordering, gene, -1.0, -1.0, np.inf)
        later = _slide(score, space, memo, ordering, gene, 1.0, -1.0, np.inf)
        if overflowed(memo):
            return total, turn
        tied = abs(earlier - later) < MIN_GAIN
        way = -1.0 if (draws[turn] * 2**20 % 1 < 0.5 if tied else earlier > later) else 1.0
        goal = earlier if way < 0 else later
        if goal > -MIN_GAIN:
            total += _slide(score, space, memo, ordering, gene, way, draws[turn], goal)
    return total, turns.size


@step
def _slide(
    score: Score,
    space: Space,
    memo: Memo,
    ordering: Ordering,
    gene: int,
    way: float,
    draw: float,
    goal: float,
) -> float:
    """Slide `gene` earlier (`way` -1) or later (+1), and return the best gain on the way.

    If the gain reaches `goal`, the gene stays there, at the share `draw` of the free gap.
    """
    positions, passed = ordering.positions, ordering.passed
    home, entry = positions[gene], ordering.entries[gene]
    n_affected = _find_affected(space, memo, ordering, gene, way)
    done, others, best, gain, reached = 0, 0.0, -np.inf, -np.inf, way * home
    while True:
        own_next, own_slot = _next_own_change(space, memo, positions, gene, entry, way, reached)
        other_next = ordering.distances[done] if done < n_affected else np.inf
        ahead = min(own_next, other_next)
        if gain >= goal - MIN_GAIN:
            landing = reached + draw * (min(ahead, positions.size + 1.0) - reached)
            if not reached < landing < ahead:
                return 0.0
            positions[gene] = way * landing
            _adopt(memo, ordering, gene, entry)
            for index in range(done):
                _adopt(memo, ordering, passed[0, index], passed[2, index])
            return gain
        if ahead == np.inf:
            return best
        reached = ahead
        if other_next == ahead:
            other, slot = passed[0, done], passed[1, done]
            if space.required[other, slot]:
                return best
            positions[gene] = way * np.inf
            before = ordering.entries[other]
            after = _change(score, space, memo, positions, other, before, slot, positions[other])
            positions[gene] = home
            others += memo.scores[after] - memo.scores[before]
            passed[2, done] = after
            done += 1
        if own_next == ahead:
            if space.required[gene, own_slot]:
                return best
            limit = -ahead if way < 0 else np.nextafter(ahead, np.inf)
            entry = _change(score, space, memo, positions, gene, entry, own_slot, limit)
        gain = others + memo.scores[entry] - memo.scores[ordering.entries[gene]]
        best = max(best, gain)


@step
def _find_affected(space: Space, memo: Memo, ordering: Ordering, gene: int, way: float) -> int:
    """List, nearest first, the earlier genes that wish for `gene`, or its later children."""
    positions, passed, distances = ordering.positions, ordering.passed, ordering.distances
    watchers, shared = ordering.watchers, space.candidates.shape[0] == 1
    first, last = (
        (0, positions.size) if shared else (watchers.starts[gene], watchers.starts[gene + 1])
    )
    found = 0
    for index in range(first, last):
        other = index if shared else watchers.genes[index]
        slot = gene if shared else watchers.slots[index]
        if not ordering.interested[other, slot]:
            continue
        distance = way * positions[other]
        if distance <= way * positions[gene]:
            continue
        if way > 0 and not has_parent(memo, ordering.entries[other], slot):
            continue
        at = found
        while at > 0 and distances[at - 1] > distance:
            distances[at] = distances[at - 1]
            passed[0, at], passed[1, at] = passed[0, at - 1], passed[1, at - 1]
            at -= 1
        distances[at], passed[0, at], passed[1, at] = distance, other, slot
        found += 1
    return found


@step
def _next_own_change(
    space: Space, memo: Memo, positions: Floats, gene: int, entry: int, way: float, reached: float
) -> tuple[float, int]:
    """The nearest parent that the gene would lose, or wish that it could have, and its slot."""
    genes, nearest, nearest_slot = candidates_of(space, gene), np.inf, -1
    first = 0 if way < 0 else memo.facts[entry, FIRST]
    for index in range(first, memo.facts[entry, SIZE if way < 0 else LAST]):
        slot = memo.slots[entry, index] if way < 0 else memo.wishes[index]
        distance = way * positions[genes[slot]]
        if reached < distance < nearest:
            nearest, nearest_slot = distance, slot
    return nearest, nearest_slot


@step
def _change(
    score: Score,
    space: Space,
    memo: Memo,
    positions: Floats,
    child: int,
    entry: int,
    slot: int,
    limit: float,
) -> int:
    """The family after it has lost the parent in `slot`, or been offered it."""
    if has_parent(memo, entry, slot):
        changed = toggled(score, space, memo, child, entry, slot)
    else:
        changed = _with_parent(score, space, memo, child, entry, slot)
    return _settle(score, space, memo, positions, child, changed, limit)


@step
def _with_parent(score: Score, space: Space, memo: Memo, child: int, entry: int, slot: int) -> int:
    """Add a parent. A full family gives up its weakest for it, if that is a gain."""
    grown = toggled(score, space, memo, child, entry, slot)
    if memo.facts[grown, SIZE] <= space.max_parents:
        return grown
    if memo.scores[grown] + memo.removals[grown] <= memo.scores[entry] + MIN_GAIN:
        return entry
    return toggled(score, space, memo, child, grown, memo.facts[grown, WEAKEST])


@step
def _settle(
    score: Score, space: Space, memo: Memo, positions: Floats, child: int, entry: int, limit: float
) -> int:
    """Grow and shrink a family, from the genes before `limit`, until neither gains."""
    genes = candidates_of(space, child)
    while entry != FULL:
        best, best_gain = -1, 0.0
        for wish in range(memo.facts[entry, FIRST], memo.facts[entry, LAST]):
            if memo.wish_gains[wish] > best_gain and positions[genes[memo.wishes[wish]]] < limit:
                best, best_gain = np.int64(memo.wishes[wish]).item(), memo.wish_gains[wish]
        changed = entry if best < 0 else _with_parent(score, space, memo, child, entry, best)
        if changed == entry and memo.removals[entry] > MIN_GAIN:
            weakest = memo.facts[entry, WEAKEST]
            changed = toggled(score, space, memo, child, entry, weakest)
        # Rounding can promise a gain that does not come, where parents nearly repeat each other.
        if changed != FULL and memo.scores[changed] <= memo.scores[entry]:
            break
        entry = changed
    return entry


@step
def _adopt(memo: Memo, ordering: Ordering, gene: int, entry: int) -> None:
    interested = ordering.interested[gene]
    for family, flag in ((ordering.entries[gene], False), (entry, True)):
        for place in range(memo.facts[family, SIZE]):
            interested[memo.slots[family, place]] = flag
        for wish in range(memo.facts[family, FIRST], memo.facts[family, LAST]):
            interested[memo.wishes[wish]] = flag
    ordering.entries[gene] = entry
