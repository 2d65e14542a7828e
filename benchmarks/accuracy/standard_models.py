"""Samples from the standard Bayesian networks of the bnlearn repository."""

import gzip
import json

import networkx as nx
import numpy as np
import pandas as pd

DISCRETE = ("alarm", "asia", "child", "hailfinder", "hepar2", "insurance", "sachs")
GAUSSIAN = ("arth150", "ecoli70", "magic-irri", "magic-niab")
SAMPLES = 1000


def sample_model(folder, name: str, seed: int):
    """A table with samples in rows, and the arcs. Variables that never vary are left out."""
    rng = np.random.default_rng(seed)
    if name in DISCRETE:
        table, arcs = _sample_discrete(folder / f"{name}.bif.gz", rng)
    else:
        table, arcs = _sample_gaussian(folder / f"{name}.json", rng)
    table = table.loc[:, table.nunique() > 1]
    return table, [arc for arc in arcs if set(arc) <= set(table)]


def _sample_discrete(path, rng):
    from pgmpy.readwrite import BIFReader  # takes seconds

    model = BIFReader(string=gzip.decompress(path.read_bytes()).decode()).get_model()
    drawn = {}
    for node in nx.lexicographical_topological_sort(model):
        cpd = model.get_cpds(node)
        odds = np.moveaxis(cpd.values, 0, -1)[tuple(drawn[parent] for parent in cpd.variables[1:])]
        drawn[node] = (rng.random((SAMPLES, 1)) > odds.cumsum(axis=-1)[..., :-1]).sum(axis=1)
    return pd.DataFrame(drawn), list(model.edges)


def _sample_gaussian(path, rng):
    model, drawn = json.loads(path.read_text()), {}
    graph = nx.DiGraph([tuple(arc) for arc in model["arcs"]])
    graph.add_nodes_from(model["nodes"])
    for node in nx.lexicographical_topological_sort(graph):
        cpd = model["cpds"][node]
        mean = sum(value[0] * drawn.get(term, 1) for term, value in cpd["coefficients"].items())
        drawn[node] = mean + rng.normal(0, np.sqrt(cpd["variance"][0]), SAMPLES)
    return pd.DataFrame(drawn), list(graph.edges)
