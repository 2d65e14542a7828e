"""Feedback loops among the links that have a direction of their own."""

import itertools
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from genewire.network.network import Network

MOST_LOOPS = 200
LONGEST = 8
_MOST_LINKS = 3000
LOOPS_MEANING = "Feedback loops among the links shown by default, the shortest first."


def find_loops(network: "Network", min_confidence: float | None = None) -> list[list[int]]:
    """Each loop as rows of the edge table, in order. Short and confident loops come first."""
    import networkx

    links = network.links.loc[network.shown(min_confidence).index]
    links = links[(links["direction"] == 1) & (links.get("lag", 1) > 0)].head(_MOST_LINKS)
    graph = networkx.DiGraph()
    for row, source, target in links[["source", "target"]][::-1].itertuples():
        graph.add_edge(source, target, row=row)
    loops: list[list[int]] = []
    for length in range(2, LONGEST + 1):
        cycles = (own for own in networkx.simple_cycles(graph, length) if len(own) == length)
        found = [
            [graph.edges[pair]["row"] for pair in itertools.pairwise([*cycle, cycle[0]])]
            for cycle in itertools.islice(cycles, 20 * MOST_LOOPS)
        ]
        loops += sorted((np.roll(rows, -np.argmin(rows)).tolist() for rows in found), key=_weakest)
        if len(loops) >= MOST_LOOPS:
            break
    return loops[:MOST_LOOPS]


def _weakest(rows: list[int]) -> list[int]:
    return sorted(rows, reverse=True)


def loop_table(network: "Network", min_confidence: float | None = None) -> pd.DataFrame:
    return describe_loops(network, find_loops(network, min_confidence))


def describe_loops(network: "Network", loops: list[list[int]]) -> pd.DataFrame:
    """A loop is negative if an odd number of its links are, and as confident as its weakest."""
    sources, weights, confidences = (
        network.links[column].to_numpy() for column in ("source", "weight", "confidence")
    )
    described = [
        (
            " -> ".join(network.data.labels[gene] for gene in sources[[*rows, rows[0]]]),
            len(rows),
            "negative" if (weights[rows] < 0).sum() % 2 else "positive",
            confidences[rows].min(),
        )
        for rows in loops
    ]
    return pd.DataFrame(described, columns=["loop", "length", "feedback", "confidence"])
