"""One fit of ours, timed as the peers are: from a complete table to a network."""

import pandas as pd

from benchmarks.common import timed
from genewire.analysis import plan_analysis
from genewire.data.reading import read


def fit_once(table: pd.DataFrame, **options):
    """Seconds, and the arcs of the network. The table has samples in rows."""
    settings = {"resamples": 0, "scale": "log", **options}
    analysis = plan_analysis(read(table.T, orientation="genes-in-rows"), "bayes", settings)
    seconds, network = timed(lambda: analysis.run(jobs=1))
    genes = network.data.genes
    return seconds, [(genes[a], genes[b]) for a, b in network.fits[["source", "target"]].tolist()]
