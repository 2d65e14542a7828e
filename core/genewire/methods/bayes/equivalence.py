"""Which edges of a network keep their direction in every network that fits equally well."""

import numpy as np

from genewire.arrays import Bools, Ints
from genewire.compiled import inlined, kernel, step


@kernel
def compelled_edges(sources: Ints, targets: Ints, starts: Ints, ends: Ints, known: Bools) -> Bools:
    """The directed edges of the equivalence class (CPDAG), by v-structures and Meek's four rules.

    The edges into a gene are those from `starts[gene]` to `ends[gene]`. The `known` ones are
    directed by an intervention or a constraint.
    """
    directed = known.copy()
    graph = (sources, starts, ends)
    for edge in range(sources.size):
        for other in range(starts[targets[edge]], ends[targets[edge]]):
            if other != edge and _between(graph, sources[edge], sources[other]) < 0:
                directed[edge] = True
    changed = True
    while changed:
        changed = False
        for edge in range(sources.size):
            if not directed[edge] and _forced(graph, directed, sources[edge], targets[edge]):
                directed[edge] = changed = True
    return directed


@inlined
def _edge(graph: tuple[Ints, Ints, Ints], source: int, target: int) -> int:
    sources, starts, ends = graph
    for edge in range(starts[target], ends[target]):
        if sources[edge] == source:
            return edge
    return -1


@step
def _between(graph: tuple[Ints, Ints, Ints], one: int, other: int) -> int:
    return max(_edge(graph, one, other), _edge(graph, other, one))


@step
def _forced(graph: tuple[Ints, Ints, Ints], directed: Bools, a: int, b: int) -> bool:
    """Whether turning a -> b round would make a new v-structure or a cycle."""
    sources, starts, ends = graph
    for into_a in range(starts[a], ends[a]):
        if directed[into_a] and _between(graph, sources[into_a], b) < 0:
            return True  # rule 1
    for into_b in range(starts[b], ends[b]):
        c = sources[into_b]
        beside = _between(graph, a, c)
        if not directed[into_b] or beside < 0:
            continue
        if directed[beside] and sources[beside] == a:
            return True  # rule 2
        for other in range(starts[b], into_b):
            d = sources[other]
            if directed[other] and not directed[beside] and _between(graph, c, d) < 0:
                fork = _between(graph, a, d)
                if fork >= 0 and not directed[fork]:
                    return True  # rule 3
        for into_c in range(starts[c], ends[c]):
            d = sources[into_c]
            if directed[into_c] and _between(graph, d, b) < 0 and _between(graph, a, d) >= 0:
                return True  # rule 4
    return False


def edge_ranges(targets: Ints, n_genes: int) -> tuple[Ints, Ints]:
    """Where each gene's incoming edges start and end, for edges grouped by target."""
    starts = np.zeros(n_genes, np.int64)
    firsts = np.flatnonzero(np.diff(targets, prepend=-1))
    starts[targets[firsts]] = firsts
    return starts, starts + np.bincount(targets, minlength=n_genes)
