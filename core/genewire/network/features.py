"""Friedman's features of the resampled networks: Markov relations, order relations, dominance."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genewire.arrays import Ints
from genewire.network.links import DIGITS
from genewire.resample.chance import MIN_CONFIDENCE, chance_of
from genewire.resample.edges import Edges, unordered
from genewire.resample.plan import Plan
from genewire.resample.tally import by_data, by_fit, pair_genes, pair_keys, spouse_keys

if TYPE_CHECKING:
    from genewire.network.network import Network

# Nearly every pair is ordered in some resample, so rare order relations are not listed.
LEAST_ORDER_CONFIDENCE = 0.25
MOST_ORDER_RELATIONS = 2_000_000
_DOMINANCE_POWER = 2


@lru_cache(1)
def _order_tables_of(network: "Network") -> tuple[pd.DataFrame, pd.DataFrame]:
    return order_tables(unordered(network.fits), network.record.plan, len(network.data.genes))


def markov_table(fits: Edges, plan: Plan) -> pd.DataFrame:
    """Pairs of genes that are linked or share a target."""
    real, *shuffles = (_markov_counts(edges) for edges in by_data(fits, plan))
    return _ranked(*pair_genes(real[0]), real[1], [counts for _, counts in shuffles], plan)


def _markov_counts(edges: Edges) -> tuple[Ints, Ints]:
    related = []
    for fit in by_fit(edges):
        keys = [pair_keys(fit["source"], fit["target"]), spouse_keys(fit)]
        related.append(np.unique(np.concatenate(keys), return_counts=True)[0])
    return np.unique(np.concatenate(related), return_counts=True)


def order_tables(fits: Edges, plan: Plan, n_genes: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Pairs with a directed path from one to the other, and the genes that precede most others."""
    real, *shuffles = by_data(fits, plan)
    dominance = np.zeros((3, n_genes))

    def add_dominance(sources: Ints, counts: Ints) -> None:
        confidence = counts / plan.real_fits
        sure = confidence >= MIN_CONFIDENCE
        for row, power in enumerate((_DOMINANCE_POWER, 0, 1)):
            dominance[row] += np.bincount(sources[sure], confidence[sure] ** power, n_genes)

    relations = _order_counts(real, n_genes, plan.real_fits, add_dominance)
    shuffled = [_order_counts(edges, n_genes, plan.shuffle_resamples)[2] for edges in shuffles]
    genes = np.flatnonzero(dominance[1])
    dominant = pd.DataFrame(
        {
            "gene": genes,
            "dominance": dominance[0, genes],
            "precedes": dominance[1, genes].astype(int),
            "confidence": dominance[2, genes] / dominance[1, genes] if plan.resamples else np.nan,
        }
    ).round(DIGITS)
    dominant = dominant.sort_values("dominance", ascending=False, kind="stable", ignore_index=True)
    return _ranked(*relations, shuffled, plan), dominant


def _order_counts(
    edges: Edges, n_genes: int, n_fits: int, watch: Callable[[Ints, Ints], None] | None = None
) -> tuple[Ints, Ints, Ints]:
    from genewire.network.paths import BLOCK, count_paths  # Numba is slow to import

    directed = edges[edges["directed"]]
    fits, starts, ends = (
        np.ascontiguousarray(directed[key]) for key in ("fit", "source", "target")
    )
    least, kept = max(1, int(np.ceil(LEAST_ORDER_CONFIDENCE * n_fits))), np.empty((3, 0), np.int32)
    for first in range(0, n_genes, BLOCK):
        counts = count_paths(fits, starts, ends, n_genes, first)
        targets, offsets = np.nonzero(counts >= min(least, np.ceil(MIN_CONFIDENCE * n_fits)))
        found = np.array([first + offsets, targets, counts[targets, offsets]], np.int32)
        if watch:
            watch(found[0], found[2])
        kept = np.hstack([kept, found[:, found[2] >= least]])
        while kept.shape[1] > MOST_ORDER_RELATIONS and least < n_fits:
            least += 1
            kept = kept[:, kept[2] >= least]
        kept = kept[:, :MOST_ORDER_RELATIONS]
    return kept[0], kept[1], kept[2]


def _ranked(
    sources: Ints, targets: Ints, counts: Ints, shuffled: list[Ints], plan: Plan
) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "source": sources.astype(np.int32),
            "target": targets.astype(np.int32),
            "confidence": counts / (plan.resamples or np.nan),
            "chance": chance_of(counts, np.concatenate([counts[:0], *shuffled]), plan),
        }
    ).round(DIGITS)
    return table.iloc[np.lexsort((targets, sources, -counts))].reset_index(drop=True)


FEATURES: dict[str, Callable[["Network"], pd.DataFrame]] = {
    "markov": lambda network: markov_table(unordered(network.fits), network.record.plan),
    "order": lambda network: _order_tables_of(network)[0],
    "dominance": lambda network: _order_tables_of(network)[1],
}
