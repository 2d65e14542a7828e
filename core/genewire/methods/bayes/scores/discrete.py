"""The BDeu score, with an equivalent sample size of 1.

For a gene with r states whose parents have q joint states, and T(d, c) = lgamma(1/d + c) -
lgamma(1/d), the score is the sum of T(q r, count) over cells less the sum of T(q, count) over the
parents' states. Samples are sorted into the cells, so empty cells cost nothing.
"""

import math
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats, Ints, Levels
from genewire.compiled import inlined, step, vector_log
from genewire.methods.bayes.knowledge import Clamps
from genewire.methods.bayes.space import Space, candidates_of

_SPARE_TABLES = 128
# Joint tables of heavier cells would fall out of the processor's cache.
_MOST_JOINT = 40


class Tables(NamedTuple):
    """Rows of T, filled when first needed. With three levels, a row goes on with T(a) + T(b) +
    T(weight - a - b) for every split of each weight up to `most_joint`."""

    terms: Floats
    flat: Floats  # the same memory, as one row
    denominators: Floats  # (rows,)
    used: Ints  # (1,)
    total: int  # the largest count
    most_joint: int
    copies: int  # the count that stands for one sample


class DiscreteScore(NamedTuple):
    levels: Levels  # (samples, genes)
    weights: Ints  # (samples,)
    states: Ints  # (genes,)
    slot_states: Levels  # the same, for each row of candidates
    distinct_states: Ints
    free: Ints  # (clamp rows, samples), the samples that count, first
    n_free: Ints
    clamp_row: Ints
    tables: Tables
    gathered: Levels  # (samples, slots), the candidates' levels where rows are not shared
    sorting: Ints  # (3, samples + 257)
    counts: Ints  # (2, most states, slots): one cell's, and its parent state's
    offsets: Ints  # (3, slots): where each candidate's cell and parent tables begin; scratch
    removals: Floats  # the gain from removing each parent of the family last scored


def discrete_score(
    levels: Levels, states: Ints, weights: Ints, clamps: Clamps, space: Space
) -> DiscreteScore:
    """Set up for `levels` (copies, samples, genes), each sample taken `weights` times. Each copy
    counts as that fraction of its sample."""
    copies = len(levels)
    levels, weights = levels.reshape(-1, levels.shape[2]), np.tile(weights, copies)
    drawn = np.flatnonzero(weights)
    total, n_slots = int(weights.sum()), space.candidates.shape[1]
    count_type = np.uint16 if total < 2**16 else np.uint32
    free = clamps.free[:, drawn % clamps.free.shape[1]]
    distinct = np.unique(states)
    rows = _SPARE_TABLES + 2 * (distinct.size + space.max_parents + 2)
    # Filling them pays only where each pass serves many candidates.
    most_joint = (
        min(total, _MOST_JOINT) if distinct.max() == 3 and space.allowed.size > 10_000 else 0
    )
    terms = np.empty((rows, total + 1 + sum(width**2 for width in range(most_joint + 2))))
    return DiscreteScore(
        levels=levels[drawn],
        weights=weights[drawn].astype(count_type),
        states=states,
        slot_states=states.astype(np.uint8)[space.candidates],
        distinct_states=distinct,
        free=np.argsort(~free, axis=1, kind="stable").astype(np.int64, order="C"),
        n_free=free.sum(axis=1),
        clamp_row=clamps.row,
        tables=Tables(
            terms, terms.ravel(), np.empty(rows), np.zeros(1, np.int64), total, most_joint, copies
        ),
        gathered=np.empty((drawn.size, n_slots), np.uint8),
        sorting=np.empty((3, drawn.size + 257), np.int64),
        counts=np.empty((2, distinct.max(), n_slots), count_type),
        offsets=np.empty((3, n_slots), np.uint32),
        removals=np.empty(space.max_parents + 1),
    )


@step
def discrete_family(
    score: DiscreteScore, space: Space, child: int, slots: Ints, k: int, grow: bool, gains: Floats
) -> float:
    """Score a family, each removal from it and, if `grow`, each addition."""
    if score.tables.used[0] > _SPARE_TABLES:
        score.tables.used[0] = 0
    genes = candidates_of(space, child)
    n, joint_states = _sort_into_cells(score, genes, child, slots, k, -1)
    local = _sorted_score(score, child, n, joint_states)
    if grow:
        _price_additions(score, space, child, n, joint_states, gains)
        for slot in range(gains.size):
            gains[slot] -= local
    for place in range(k):
        n, joint_states = _sort_into_cells(score, genes, child, slots, k, place)
        score.removals[place] = _sorted_score(score, child, n, joint_states) - local
    return local


@step
def _table(tables: Tables, denominator: float) -> int:
    for row in range(tables.used[0]):
        if tables.denominators[row] == denominator:
            return row
    row = tables.used[0]
    tables.used[0] += 1
    tables.denominators[row] = denominator
    terms = tables.terms[row]
    prior, copies = 1.0 / denominator, tables.copies
    terms[0] = 0.0
    for count in range(1, copies):
        terms[count] = math.lgamma(prior + count / copies) - math.lgamma(prior)
    later, share = terms[copies:], 1.0 / copies
    for count in range(tables.total + 1 - copies):
        later[count] = vector_log(prior + count * share)
    for count in range(tables.total + 1 - copies):
        later[count] += terms[count]
    for weight in range(tables.most_joint + 1):
        for low in range(weight + 1):
            at = _joint_start(tables, weight) + low * (weight + 1)
            for middle in range(weight - low + 1):
                terms[at + middle] = terms[low] + terms[middle] + terms[weight - low - middle]
    return row


@inlined
def _joint_start(tables: Tables, weight: int) -> int:
    return tables.total + 1 + weight * (weight + 1) * (2 * weight + 1) // 6


@step
def _sort_into_cells(
    score: DiscreteScore, genes: Ints, child: int, slots: Ints, k: int, skip: int
) -> tuple[int, float]:
    """Sort the samples by the parents' states, then the child's.

    Leaves the samples in sorting[0], and in sorting[1] whether each opens a new parent state.
    """
    samples, opens_state = score.sorting[0], score.sorting[1]
    row = score.clamp_row[child]
    n = score.n_free[row]
    for index in range(n):
        samples[index] = score.free[row, index]
    _sort_by_gene(score, child, n)
    joint_states = 1.0
    for place in range(k):
        if place != skip:
            _sort_by_gene(score, genes[slots[place]], n)
            joint_states *= score.states[genes[slots[place]]]
    for index in range(n):
        opens_state[index] = 0
    for place in range(k):
        if place != skip:
            gene = genes[slots[place]]
            for index in range(1, n):
                here, before = samples[index], samples[index - 1]
                opens_state[index] |= score.levels[here, gene] != score.levels[before, gene]
    return n, joint_states


@inlined
def _sort_by_gene(score: DiscreteScore, gene: int, n: int) -> None:
    """One stable counting sort of sorting[0]."""
    samples, unsorted, starts = score.sorting[0], score.sorting[1], score.sorting[2]
    for level in range(score.states[gene] + 1):
        starts[level] = 0
    for index in range(n):
        unsorted[index] = samples[index]
        starts[score.levels[samples[index], gene] + 1] += 1
    for level in range(score.states[gene]):
        starts[level + 1] += starts[level]
    for index in range(n):
        level = score.levels[unsorted[index], gene]
        samples[starts[level]] = unsorted[index]
        starts[level] += 1


@inlined
def _cell_end(score: DiscreteScore, child: int, start: int, n: int) -> tuple[int, int]:
    """The end of the cell that begins at `start`, and its total weight."""
    samples, opens_state = score.sorting[0], score.sorting[1]
    level = score.levels[samples[start], child]
    end, weight = start + 1, np.int64(score.weights[samples[start]]).item()
    while end < n and not opens_state[end] and score.levels[samples[end], child] == level:
        weight += score.weights[samples[end]]
        end += 1
    return end, weight


@step
def _sorted_score(score: DiscreteScore, child: int, n: int, joint_states: float) -> float:
    cell_terms = score.tables.terms[_table(score.tables, joint_states * score.states[child])]
    state_terms = score.tables.terms[_table(score.tables, joint_states)]
    total, start, state_weight = 0.0, 0, 0
    while start < n:
        start, weight = _cell_end(score, child, start, n)
        total += cell_terms[weight]
        state_weight += weight
        if start == n or score.sorting[1, start]:
            total -= state_terms[state_weight]
            state_weight = 0
    return total


@step
def _price_additions(
    score: DiscreteScore, space: Space, child: int, n: int, joint_states: float, totals: Floats
) -> None:
    """The score with each candidate added. Every inner loop runs along the candidates."""
    genes, samples = candidates_of(space, child), score.sorting[0]
    levels = score.levels
    if space.candidates.shape[0] > 1:
        levels = score.gathered
        for sample in range(levels.shape[0]):
            for slot in range(genes.size):
                levels[sample, slot] = score.levels[sample, genes[slot]]
    _find_tables(
        score,
        score.slot_states[min(child, len(score.slot_states) - 1)],
        joint_states,
        score.states[child],
    )
    cell, state, terms = score.counts[0], score.counts[1], score.tables.flat
    cell_offsets, state_offsets = score.offsets[0], score.offsets[1]
    for slot in range(totals.size):
        totals[slot] = 0.0
    start, opens, state_weight, lone_cells, lone_states = 0, True, 0, 0, 0
    while start < n:
        end, weight = _cell_end(score, child, start, n)
        closes = end == n or score.sorting[1, end] != 0
        state_weight = weight + (0 if opens else state_weight)
        # A sample that is alone counts once whatever its level, and needs no look-up.
        lone_cells += weight == 1
        if opens and closes and weight == 1:
            lone_states += 1
        else:
            _count_levels(levels, score.weights, samples[start:end], weight, cell)
            if weight > 1:
                _add_terms(score, cell_offsets, cell, weight, 1.0, totals)
            for level in range(cell.shape[0]):
                in_cell, in_state = cell[level], state[level]
                for slot in range(totals.size):
                    in_state[slot] = in_cell[slot] + (0 if opens else in_state[slot])
            if closes:
                _add_terms(score, state_offsets, state, state_weight, -1.0, totals)
        start, opens = end, closes
    if lone_cells:
        for slot in range(totals.size):
            totals[slot] += lone_cells * terms[np.uint32(cell_offsets[slot] + 1)]
            totals[slot] -= lone_states * terms[np.uint32(state_offsets[slot] + 1)]


@step
def _find_tables(
    score: DiscreteScore, slot_states: Levels, joint_states: float, own_states: int
) -> None:
    width = score.tables.terms.shape[1]
    for states in score.distinct_states:
        for kind, denominator in enumerate((joint_states * own_states, joint_states)):
            offsets, wanted = score.offsets[kind], np.uint8(states)
            offset = np.uint32(width * _table(score.tables, denominator * states))
            for slot in range(offsets.size):
                offsets[slot] = offset if slot_states[slot] == wanted else offsets[slot]


@inlined
def _count_levels(levels: Levels, weights: Ints, samples: Ints, total: int, counts: Ints) -> None:
    """Count each candidate's levels over `samples`. The last level is what the others leave."""
    last = counts[-1]
    for slot in range(last.size):
        last[slot] = total
    for level in range(counts.shape[0] - 1):
        row, wanted = counts[level], np.uint8(level)
        for slot in range(row.size):
            row[slot] = 0
        for sample in samples:
            seen, weight = levels[sample], weights[sample]
            for slot in range(row.size):
                row[slot] += weight * (seen[slot] == wanted)
        for slot in range(row.size):
            last[slot] -= row[slot]


@inlined
def _add_terms(
    score: DiscreteScore, offsets: Ints, counts: Ints, weight: int, sign: float, totals: Floats
) -> None:
    """Look-ups take most of the time, so three levels of a small cell share a single one."""
    flat, places = score.tables.flat, score.offsets[2]
    if weight <= score.tables.most_joint:
        low, middle = counts[0], counts[1]
        first, width = np.uint32(_joint_start(score.tables, weight)), np.uint32(weight + 1)
        for slot in range(totals.size):
            places[slot] = offsets[slot] + first + low[slot] * width + middle[slot]
        for slot in range(totals.size):
            totals[slot] += sign * flat[places[slot]]
        return
    level = 0
    # Three levels at once touch `totals` a third as often.
    while level + 3 <= counts.shape[0]:
        low, middle, high = counts[level], counts[level + 1], counts[level + 2]
        for slot in range(totals.size):
            at = np.uint64(offsets[slot])
            totals[slot] += sign * (
                flat[at + low[slot]] + flat[at + middle[slot]] + flat[at + high[slot]]
            )
        level += 3
    for rest in range(level, counts.shape[0]):
        row = counts[rest]
        for slot in range(totals.size):
            totals[slot] += sign * flat[np.uint64(offsets[slot]) + row[slot]]
