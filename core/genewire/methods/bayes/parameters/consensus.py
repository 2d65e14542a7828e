"""One acyclic network from the confident links of many."""

import heapq
from typing import NamedTuple

import networkx as nx
import pandas as pd

from genewire.network.links import DECIDED


class Structure(NamedTuple):
    parents: list[list[int]]
    order: list[int]  # parents first


def acyclic_consensus(links: pd.DataFrame, n_genes: int, max_parents: int) -> Structure:
    """Keep every decided direction that closes no cycle, and turn the other links so that they
    add no v-structure where that can be had. A gene keeps its `max_parents` best parents."""
    if "required" in links:
        links = links.sort_values("required", ascending=False, kind="stable")
    rows = list(
        zip(links["source"].tolist(), links["target"].tolist(), links["direction"], strict=True)
    )
    decided, loose = nx.DiGraph(), nx.Graph()
    decided.add_nodes_from(range(n_genes))
    loose.add_nodes_from(range(n_genes))
    for source, target, direction in rows:
        if direction >= DECIDED and not nx.has_path(decided, target, source):
            decided.add_edge(source, target)
        else:
            loose.add_edge(source, target, target=target, direction=direction)
    order = _peel_sinks(decided, loose)[::-1]
    place = {gene: index for index, gene in enumerate(order)}
    parents: list[list[int]] = [[] for _ in range(n_genes)]
    for source, target, _ in rows:
        parent, child = sorted((source, target), key=place.__getitem__)
        if len(parents[child]) < max_parents:
            parents[child].append(parent)
    return Structure(parents, order)


def _peel_sinks(decided: nx.DiGraph, loose: nx.Graph) -> list[int]:
    """Dor and Tarsi's extension: remove, again and again, a gene that can take all its undecided
    links as parents: the one that they lean towards most. Where none can, that one goes anyway."""

    def neighbours(gene: int) -> set[int]:
        return {*loose[gene], *decided.pred[gene], *decided.succ[gene]}

    def lean(gene: int) -> float:
        sides = loose[gene].values()
        return float(
            sum((link["direction"] - 0.5) * (1 if link["target"] == gene else -1) for link in sides)
        )

    peeled: list[int] = []
    stuck: dict[int, float] = {}
    waiting = sorted((-lean(gene), gene) for gene in loose)
    while decided:
        forced = not waiting
        if forced:
            gene = max(stuck, key=stuck.__getitem__)
        else:
            rank, gene = heapq.heappop(waiting)
            if gene not in decided or decided.succ[gene] or rank != -lean(gene):
                continue
        around = neighbours(gene)
        if not forced and any(around - {other} - neighbours(other) for other in loose[gene]):
            stuck[gene] = lean(gene)
            continue
        stuck.pop(gene, None)
        decided.remove_node(gene)
        loose.remove_node(gene)
        peeled.append(gene)
        for other in around:
            heapq.heappush(waiting, (-lean(other), other))
    return peeled
