"""Score and structural Hamming distance on the standard models, beside the peers' hill climbing.

All tools get 1,000 samples, the same textbook score and at most 8 parents. The distance is between
equivalence classes. The last column is ours with no setting changed.
"""

import gzip
import json

import networkx as nx
import numpy as np
import pandas as pd
import pybnesian
from pgmpy.readwrite import BIFReader

from benchmarks.common import shared
from benchmarks.ours import fit_once
from benchmarks.peers import agrum_climb, bnesian_climb, judge

SAMPLES, SEEDS, MAX_PARENTS = 1000, range(5), 8


def sample_discrete(path, rng):
    model = BIFReader(string=gzip.decompress(path.read_bytes()).decode()).get_model()
    drawn = {}
    for node in nx.lexicographical_topological_sort(model):
        cpd = model.get_cpds(node)
        odds = np.moveaxis(cpd.values, 0, -1)[tuple(drawn[parent] for parent in cpd.variables[1:])]
        drawn[node] = (rng.random((SAMPLES, 1)) > odds.cumsum(axis=-1)[..., :-1]).sum(axis=1)
    return pd.DataFrame(drawn), list(model.edges)


def sample_gaussian(path, rng):
    model, drawn = json.loads(path.read_text()), {}
    graph = nx.DiGraph([tuple(arc) for arc in model["arcs"]])
    graph.add_nodes_from(model["nodes"])
    for node in nx.lexicographical_topological_sort(graph):
        cpd = model["cpds"][node]
        mean = sum(value[0] * drawn.get(term, 1) for term, value in cpd["coefficients"].items())
        drawn[node] = mean + rng.normal(0, np.sqrt(cpd["variance"][0]), SAMPLES)
    return pd.DataFrame(drawn), list(graph.edges)


def distance(nodes, found, truth) -> int:
    def marks(arcs):
        cpdag = pybnesian.Dag(nodes, list(arcs)).to_pdag()
        return {frozenset(e): None for e in cpdag.edges()} | {frozenset(a): a for a in cpdag.arcs()}

    one, other = marks(found), marks(truth)
    return sum(one.get(pair, 0) != other.get(pair, 0) for pair in one | other)


def main() -> None:
    rows, folder = [], shared("data/bn_models")
    for path in [*sorted(folder.glob("*.bif.gz")), *sorted(folder.glob("*.json"))]:
        discrete = path.suffix == ".gz"
        score, options = ("bdeu", {"quantize": "none"}) if discrete else ("bic", {})
        for seed in SEEDS:
            table, truth = (sample_discrete if discrete else sample_gaussian)(
                path, np.random.default_rng(seed)
            )
            table = table.loc[:, table.nunique() > 1]
            truth = [arc for arc in truth if set(arc) <= set(table)]
            runs = {
                "genewire": fit_once(table, max_parents=MAX_PARENTS, sparsity=0, **options),
                "PyBNesian": bnesian_climb(table, score, MAX_PARENTS),
                **({"pyAgrum": agrum_climb(table, MAX_PARENTS)} if discrete else {}),
                "with defaults": fit_once(table, **options),
            }
            for tool, (seconds, arcs) in runs.items():
                result = {
                    "score": judge(table, score, arcs),
                    "SHD": distance(list(table), arcs, truth),
                }
                rows.append(
                    {
                        "kind": score,
                        "model": path.name.split(".")[0],
                        "tool": tool,
                        **result,
                        "seconds": seconds,
                    }
                )
    results = pd.DataFrame(rows)
    print(results.groupby(["kind", "model", "tool"]).mean().round(2).unstack().to_string())
    print(results.drop(columns="model").groupby(["kind", "tool"]).mean().round(2).to_string())


if __name__ == "__main__":
    main()
