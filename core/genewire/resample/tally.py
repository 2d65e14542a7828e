"""Counting links over fits."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.resample.edges import Edges
from genewire.resample.plan import Plan

_LAG_BIT = 34


class Tally(NamedTuple):
    """One entry for each link that some fit has."""

    keys: Ints
    counts: Ints
    forward_halves: (
        Ints  # 2 for a fit that points from the first gene to the second, 1 if undecided
    )
    weight_sums: Floats
    link: Ints  # for each edge, its entry


def pair_keys(one: Ints, other: Ints) -> Ints:
    low, high = np.minimum(one, other), np.maximum(one, other)
    return np.asarray(low.astype(np.uint32) << 16 | high.astype(np.uint32))


def pair_genes(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 16 & 0xFFFF, keys & 0xFFFF


def spouse_keys(fit: Edges) -> Ints:
    """The pairs that share a target. The edges are sorted by target."""
    sources, targets, apart = fit["source"], fit["target"], 1
    keys = [pair_keys(sources[:0], targets[:0])]
    while (shared := targets[apart:] == targets[:-apart]).any():
        keys.append(pair_keys(sources[apart:][shared], sources[:-apart][shared]))
        apart += 1
    return np.concatenate(keys)


def link_keys(edges: Edges) -> Ints:
    """The pair's key. Above its 32 bits: ordered from the lower gene, from the higher, the lag."""
    keys, fields = pair_keys(edges["source"], edges["target"]), edges.dtype.names or ()
    if "ordered" in fields:
        way = np.where(edges["source"] < edges["target"], 1, 2) * edges["ordered"]
        keys = keys | way << 32
    if "lag" in fields:
        keys = keys | edges["lag"].astype(np.int64) << _LAG_BIT
    return keys


def link_lags(keys: Ints) -> Ints:
    return keys >> _LAG_BIT


def tally_links(edges: Edges) -> Tally:
    """Edges come in the order of their fits, so the sums do not depend on how they were chunked."""
    keys = link_keys(edges)
    pairs, counts = np.unique(keys, return_counts=True)
    link = np.searchsorted(pairs, keys)
    halves = np.where(
        edges["directed"], (edges["source"] < edges["target"]) * np.uint8(2), np.uint8(1)
    )
    return Tally(
        pairs,
        counts,
        np.bincount(link, halves, pairs.size).astype(np.int64),
        np.bincount(link, edges["weight"], pairs.size).astype(np.float64),
        link,
    )


def by_data(edges: Edges, plan: Plan) -> list[Edges]:
    """The edges of the real data, then those of each shuffle."""
    starts = plan.real_fits + plan.shuffle_resamples * np.arange(plan.shuffles)
    return np.split(edges, np.searchsorted(edges["fit"], starts))


def by_fit(edges: Edges) -> Iterator[Edges]:
    yield from np.split(edges, np.flatnonzero(np.diff(edges["fit"])) + 1)
