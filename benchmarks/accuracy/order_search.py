"""The order search beside FLOP, on simulated linear Gaussian networks of 100 genes."""

import flopsearch
import numpy as np
import pandas as pd

from benchmarks.common import timed
from benchmarks.ours import fit_once
from genewire.simulate import simulate

SEEDS = range(1000, 1020)


def skeleton_f1(found, truth) -> float:
    found, truth = ({frozenset(edge) for edge in edges} for edges in (found, truth))
    return 2 * len(found & truth) / (len(found) + len(truth))


def flop(table: pd.DataFrame):
    seconds, graph = timed(lambda: flopsearch.flop(table.to_numpy().copy(), 2.0, restarts=0))
    return seconds, [tuple(table.columns[list(edge)]) for edge in np.argwhere(graph)]


def main() -> None:
    rows = []
    for samples in (50, 100, 1000):
        for density in (1, 2, 4):
            for seed in SEEDS:
                made = simulate(genes=100, samples=samples, edges_per_gene=density, seed=seed)
                table = made.data.to_frame().T
                runs = {search: fit_once(table, search=search) for search in ("order", "greedy")}
                runs |= {"FLOP": flop(table)} if samples >= 100 else {}
                for tool, (seconds, arcs) in runs.items():
                    f1 = skeleton_f1(arcs, made.truth.to_numpy())
                    rows.append(
                        {
                            "samples": samples,
                            "edges per gene": density,
                            "tool": tool,
                            "F1": f1,
                            "ms": 1000 * seconds,
                        }
                    )
    summary = (
        pd.DataFrame(rows)
        .groupby(["samples", "edges per gene", "tool"])
        .agg({"F1": "mean", "ms": "median"})
    )
    print(summary.round(3).unstack().to_string())


if __name__ == "__main__":
    main()
