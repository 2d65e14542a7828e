"""Score and structural Hamming distance on the standard models, beside the peers' hill climbing.

All tools get 1,000 samples, the same textbook score and at most 8 parents. The distance is between
equivalence classes. The last column is ours with no setting changed.
"""

import pandas as pd
import pybnesian

from benchmarks.accuracy.standard_models import DISCRETE, GAUSSIAN, sample_model
from benchmarks.common import shared
from benchmarks.ours import fit_once
from benchmarks.peers import agrum_climb, bnesian_climb, judge

SEEDS, MAX_PARENTS = range(5), 8


def distance(nodes, found, truth) -> int:
    def marks(arcs):
        cpdag = pybnesian.Dag(nodes, list(arcs)).to_pdag()
        return {frozenset(e): None for e in cpdag.edges()} | {frozenset(a): a for a in cpdag.arcs()}

    one, other = marks(found), marks(truth)
    return sum(one.get(pair, 0) != other.get(pair, 0) for pair in one | other)


def main() -> None:
    rows, folder = [], shared("data/bn_models")
    for model in DISCRETE + GAUSSIAN:
        discrete = model in DISCRETE
        score, options = ("bdeu", {"quantize": "none"}) if discrete else ("bic", {})
        for seed in SEEDS:
            table, truth = sample_model(folder, model, seed)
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
                        "model": model,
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
