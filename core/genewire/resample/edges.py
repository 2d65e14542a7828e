"""What one fit yields: a record for each edge."""

import numpy as np
from numpy.typing import NDArray

EDGE = np.dtype(
    [("fit", "<i4"), ("source", "<u2"), ("target", "<u2"), ("weight", "<f4"), ("directed", "?")]
)
Edges = NDArray[np.void]
"""Records of `EDGE`, or of a type that extends it. A Bayesian network's edges are sorted by
target, with targets after their sources."""

HIDDEN = 0xFF00
"""The source of an edge from hidden factor k is `HIDDEN + k`, which is beyond any gene."""


def edge_type(**further: str) -> np.dtype[np.void]:
    """`EDGE` with further fields. Two have a meaning for the tally: `ordered` marks an edge whose
    reverse is a link of its own, and edges that differ in `lag` are different links."""
    return np.dtype([*EDGE.descr, *further.items()])


def between_genes(edges: Edges) -> Edges:
    """Without self-regulation and hidden factors, which have tables of their own."""
    kept = (edges["source"] != edges["target"]) & (edges["source"] < HIDDEN)
    return edges if kept.all() else edges[kept]


def unordered(edges: Edges) -> Edges:
    """The edges of the acyclic, same-time part of each fit."""
    return edges[~edges["ordered"]] if "ordered" in (edges.dtype.names or ()) else edges
