"""The networks that a search may visit.

Each gene has a row of candidate parents, and kernels name a parent by its *slot* in that row.
When every gene is a candidate, all genes share one row and a slot is simply a gene's index.
"""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.compiled import inlined, kernel, step, view

# A move must gain this much. Tie-breaks are smaller, so they order moves and never cause one.
MIN_GAIN = 1e-6
TIEBREAK = 1e-8


class Space(NamedTuple):
    candidates: Ints  # (1 or genes, slots); a gene's row holds the gene itself too
    allowed: Bools  # (genes, slots)
    required: Bools  # (genes, slots)
    max_parents: int
    costs: Floats  # (genes,): the structure prior on an edge from each, plus a random tie-break


class Families(NamedTuple):
    """A network, as the slots of each gene's parents."""

    slots: Ints  # (genes, max_parents + 1)
    sizes: Ints  # (genes,)

    def copy(self) -> "Families":
        return Families(self.slots.copy(), self.sizes.copy())


def required_families(space: Space) -> Families:
    """The network of the required edges alone."""
    n_genes = space.allowed.shape[0]
    slots = np.zeros((n_genes, space.max_parents + 1), np.int64)
    children, own = np.divmod(np.flatnonzero(space.required), space.required.shape[1])
    slots[children, np.arange(own.size) - np.searchsorted(children, children)] = own
    sizes = np.bincount(children, minlength=n_genes)
    return Families(slots, sizes)


def edges_of(space: Space, families: Families) -> tuple[Ints, Ints]:
    """The parent and child of every edge, sorted by child."""
    children, places = np.nonzero(np.arange(families.slots.shape[1]) < families.sizes[:, None])
    rows = children if len(space.candidates) > 1 else 0
    return space.candidates[rows, families.slots[children, places]], children.astype(np.int64)


@view
def candidates_of(space: Space, child: int) -> Ints:
    return space.candidates[min(child, space.candidates.shape[0] - 1)]


@inlined
def slot_of(space: Space, child: int, gene: int) -> int:
    """Where `gene` stands among the candidates of `child`, or -1."""
    if space.candidates.shape[0] == 1:
        return gene
    for slot in range(space.candidates.shape[1]):
        if space.candidates[child, slot] == gene:
            return slot
    return -1


@inlined
def place_of(slots: Ints, size: int, slot: int) -> int:
    """Where `slot` stands among the first `size` slots, or -1."""
    for place in range(size):
        if slots[place] == slot:
            return place
    return -1


@step
def toggle(slots: Ints, size: int, slot: int) -> int:
    """Add a parent, or remove it if it is one already. Returns the new size."""
    place = place_of(slots, size, slot)
    if place < 0:
        slots[size] = slot
        return size + 1
    slots[place] = slots[size - 1]
    return size - 1


@step
def sort_topologically(space: Space, families: Families, order: Ints, waiting: Ints) -> None:
    """Fill `order` with the genes, parents first. `waiting` is scratch."""
    n_genes = order.size
    for gene in range(n_genes):
        waiting[gene] = 0
    for child in range(n_genes):
        for place in range(families.sizes[child]):
            waiting[candidates_of(space, child)[families.slots[child, place]]] += 1
    free = n_genes
    for gene in range(n_genes):
        if waiting[gene] == 0:
            free -= 1
            order[free] = gene
    for done in range(n_genes - 1, -1, -1):
        child = order[done]
        for place in range(families.sizes[child]):
            parent = candidates_of(space, child)[families.slots[child, place]]
            waiting[parent] -= 1
            if waiting[parent] == 0:
                free -= 1
                order[free] = parent


@kernel
def place_after_parents(space: Space, families: Families, wishes: Floats) -> Floats:
    """Positions in an order: each gene's wish, or just after its last parent if that is later."""
    order, waiting = np.empty(wishes.size, np.int64), np.empty(wishes.size, np.int64)
    sort_topologically(space, families, order, waiting)
    positions = wishes.copy()
    for index in range(order.size):
        child = order[index]
        for place in range(families.sizes[child]):
            parent = candidates_of(space, child)[families.slots[child, place]]
            positions[child] = max(positions[child], positions[parent] + 1e-6)
    return positions
