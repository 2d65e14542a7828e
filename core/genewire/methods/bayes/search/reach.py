"""Who descends from whom, as bitsets, so that a move is tested for cycles in one look-up.

Removing an edge leaves the sets too large until they are rebuilt. That can delay a legal move, and
can never let a cycle in.
"""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Bits, Ints
from genewire.compiled import inlined, kernel, lowest_bit, step
from genewire.methods.bayes.space import (
    Families,
    Space,
    candidates_of,
    place_of,
    slot_of,
    sort_topologically,
    toggle,
)


class Reach(NamedTuple):
    """Every gene counts among its own ancestors and descendants."""

    ancestors: Bits  # (genes, words)
    descendants: Bits
    spare: Bits  # (2, words)
    sorting: Ints  # (2, genes)


def new_reach(n_genes: int) -> Reach:
    words = -(-n_genes // 64)
    return Reach(
        np.empty((n_genes, words), np.uint64),
        np.empty((n_genes, words), np.uint64),
        np.empty((2, words), np.uint64),
        np.empty((2, n_genes), np.int64),
    )


@inlined
def holds(bits: Bits, gene: int) -> bool:
    return (bits[gene >> 6] >> np.uint64(gene & 63)) & np.uint64(1) != 0


@inlined
def _unite(target: Bits, source: Bits) -> None:
    for word in range(target.size):
        target[word] |= source[word]


@step
def rebuild(reach: Reach, space: Space, families: Families) -> None:
    order = reach.sorting[0]
    sort_topologically(space, families, order, reach.sorting[1])
    for gene in range(order.size):
        for word in range(reach.spare.shape[1]):
            reach.ancestors[gene, word] = reach.descendants[gene, word] = 0
        own = np.uint64(1) << np.uint64(gene & 63)
        reach.ancestors[gene, gene >> 6] = reach.descendants[gene, gene >> 6] = own
    for index in range(order.size):
        early, late = order[index], order[order.size - 1 - index]
        for place in range(families.sizes[early]):
            parent = candidates_of(space, early)[families.slots[early, place]]
            _unite(reach.ancestors[early], reach.ancestors[parent])
        for place in range(families.sizes[late]):
            parent = candidates_of(space, late)[families.slots[late, place]]
            _unite(reach.descendants[parent], reach.descendants[late])


@step
def connect(reach: Reach, parent: int, child: int) -> None:
    """Record a new edge. Only genes that did not reach across it before need any work."""
    above, below = reach.spare[0], reach.spare[1]
    for word in range(above.size):
        above[word] = reach.ancestors[parent, word] & ~reach.ancestors[child, word]
        below[word] = reach.descendants[child, word] & ~reach.descendants[parent, word]
    _unite_each(reach.descendants, above, below)
    _unite_each(reach.ancestors, below, above)


@step
def _unite_each(sets: Bits, members: Bits, addition: Bits) -> None:
    for word in range(members.size):
        bits = members[word]
        while bits:
            _unite(sets[64 * word + lowest_bit(bits)], addition)
            bits &= bits - np.uint64(1)


@kernel
def add_if_acyclic(reach: Reach, space: Space, families: Families, edges: Ints) -> None:
    """Add each (source, target) in turn, unless it is there, does not fit or closes a cycle."""
    rebuild(reach, space, families)
    for index in range(len(edges)):
        source, target = edges[index, 0], edges[index, 1]
        slot, size = slot_of(space, target, source), families.sizes[target]
        fits = size < space.max_parents and place_of(families.slots[target], size, slot) < 0
        if fits and not holds(reach.descendants[target], source):
            families.sizes[target] = toggle(families.slots[target], size, slot)
            connect(reach, source, target)
