"""One network of ours, timed as the peers' are: from loaded data to a network."""

import numpy as np
import pandas as pd

from benchmarks.common import timed
from genewire.analysis import plan_analysis
from genewire.data.reading import read
from genewire.methods import METHODS
from genewire.threads import single_threaded


def fit_once(table: pd.DataFrame, seed: int = 0, **options):
    """Seconds, and the arcs of the network. The table has samples in rows.

    The time is that of each resample: sufficient statistics, search, equivalence class and weights.
    """
    settings = {"resamples": 0, "scale": "log", **options}
    analysis = plan_analysis(read(table.T, orientation="genes-in-rows"), "bayes", settings)
    method, genes = METHODS["bayes"], analysis.data.genes
    with single_threaded():
        fitter = method.fitter(analysis.data, method.options.parse(analysis.record.options))
        weights, rng = np.ones(len(table), np.int64), np.random.default_rng(seed)
        seconds, edges = timed(lambda: fitter.fit(weights, rng))
    return seconds, [(genes[a], genes[b]) for a, b in edges[["source", "target"]].tolist()]
