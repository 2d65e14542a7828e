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

SUPPORT, FULL_SUPPORT = "support_", 255
"""A field whose name starts so holds one member's support for the edge, in a byte."""


def edge_type(**further: str) -> np.dtype[np.void]:
    """`EDGE` with further fields. Three have a meaning for the tally: `ordered` marks an edge
    whose reverse is a link of its own, edges that differ in `lag` are different links, and those
    set `aside` are no links at all, but one member's own network within a consensus."""
    return np.dtype([*EDGE.descr, *further.items()])


def widened(edges: Edges, dtype: np.dtype[np.void]) -> Edges:
    """With zeros in the further fields of `dtype`."""
    wide = np.zeros(edges.size, dtype)
    wide[list(edges.dtype.names or ())] = edges
    return wide


def between_genes(edges: Edges) -> Edges:
    """Without self-regulation and hidden factors, which have tables of their own."""
    kept = (edges["source"] != edges["target"]) & (edges["source"] < HIDDEN)
    if "aside" in (edges.dtype.names or ()):
        kept &= ~edges["aside"]
    return edges if kept.all() else edges[kept]


def unordered(edges: Edges) -> Edges:
    """The edges of the acyclic, same-time part of each fit."""
    fields = edges.dtype.names or ()
    if "aside" in fields:
        return np.asarray(edges[edges["aside"]])
    return edges[~edges["ordered"]] if "ordered" in fields else edges
