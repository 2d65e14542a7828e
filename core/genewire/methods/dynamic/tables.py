"""The tables of a time-series result, beside its links."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genewire.methods.dynamic.rules import has_two_levels, rule_table
from genewire.methods.method import Tables
from genewire.network.links import DIGITS
from genewire.network.loops import LOOPS_MEANING, loop_table
from genewire.resample.edges import HIDDEN, Edges
from genewire.resample.tally import by_data

if TYPE_CHECKING:
    from genewire.network.network import Network


TABLE_MEANINGS = {
    "self": "Genes whose own last value helps to predict them. Slow decay does that as well as "
    "self-regulation does.",
    "hidden": "Unmeasured series that drive several genes at once, such as a missing regulator or "
    "a change in the culture. A factor's sign is arbitrary.",
    "loops": LOOPS_MEANING,
    "rules": "When each gene is high at the next time point, and the share of steps that agree.",
}


def dynamic_tables(network: "Network") -> Tables:
    rules = {"rules": rule_table} if has_two_levels(network) else {}
    return {"self": self_table, "hidden": hidden_table, "loops": loop_table, **rules}


def self_table(network: "Network") -> pd.DataFrame:
    """Genes whose own last value helps to predict them."""
    edges = by_data(network.fits, network.record.plan)[0]
    return _tallied(network, edges[edges["source"] == edges["target"]]).drop(columns="factor")


def hidden_table(network: "Network") -> pd.DataFrame:
    """The genes that each hidden factor drives. Factors are numbered from 1."""
    edges = by_data(network.fits, network.record.plan)[0]
    return _tallied(network, edges[edges["source"] >= HIDDEN])


def _tallied(network: "Network", edges: Edges) -> pd.DataFrame:
    keys = {"factor": edges["source"].astype(int) - HIDDEN + 1, "gene": edges["target"].astype(int)}
    groups = pd.DataFrame({**keys, "weight": edges["weight"].astype(float)}).groupby(list(keys))
    table = groups["weight"].agg(confidence="size", weight="mean").reset_index()
    order = np.lexsort((-table["weight"].abs(), -table["confidence"]))
    table["confidence"] /= network.record.plan.resamples or np.nan
    return table.iloc[order].round(DIGITS).reset_index(drop=True)
