"""The edge table."""

import numpy as np
import pandas as pd

from genewire.arrays import Ints
from genewire.network.record import Record
from genewire.resample.chance import chance_of
from genewire.resample.edges import FULL_SUPPORT, SUPPORT, Edges, between_genes
from genewire.resample.tally import (
    by_data,
    link_keys,
    link_lags,
    pair_genes,
    pair_keys,
    tally_links,
)

COLUMNS = ["source", "target", "confidence", "direction", "weight", "chance"]
# An arrowhead is drawn from this share on.
DECIDED = 0.8
DIGITS = 6


def given_pairs(record: Record) -> Ints:
    return pair_keys(*np.array(record.given_links, np.int64).reshape(-1, 2).T)


def shuffled_link_counts(fits: Edges, record: Record) -> Ints:
    """For every link of every shuffle, the number of resamples that had it."""
    counts = [np.empty(0, np.int64)]
    for edges in by_data(fits, record.plan)[1:]:
        pairs, found = np.unique(link_keys(between_genes(edges)), return_counts=True)
        counts.append(found[~np.isin(pairs, given_pairs(record))])
    return np.concatenate(counts)


def link_table(fits: Edges, record: Record) -> pd.DataFrame:
    """Every link seen, best first, with genes as their row numbers."""
    plan = record.plan
    edges = between_genes(by_data(fits, plan)[0])
    tally = tally_links(edges)
    first, second = pair_genes(tally.keys)
    forward = tally.forward_halves >= tally.counts
    halves = np.where(forward, tally.forward_halves, 2 * tally.counts - tally.forward_halves)
    given = np.isin(tally.keys, given_pairs(record))
    chance = np.full(given.size, np.nan)
    chance[~given] = chance_of(tally.counts[~given], shuffled_link_counts(fits, record), plan)
    table = pd.DataFrame(
        {
            "source": np.where(forward, first, second).astype(np.int32),
            "target": np.where(forward, second, first).astype(np.int32),
            "confidence": tally.counts / (plan.resamples or np.nan),
            "direction": halves / (2 * tally.counts),
            "weight": tally.weight_sums / tally.counts,
            "chance": chance,
        }
    ).round(DIGITS)
    if "lag" in (fits.dtype.names or ()):
        table["lag"] = link_lags(tally.keys)
    for field in fits.dtype.names or ():
        if field.startswith(SUPPORT):
            sums = np.bincount(tally.link, edges[field], given.size)
            table[field] = (sums / tally.counts / FULL_SUPPORT).round(3)
    if record.given_links:
        table["required"] = given
    return table.iloc[np.lexsort((-table["weight"].abs(), -tally.counts))].reset_index(drop=True)
