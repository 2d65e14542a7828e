"""One network of the yeast data, beside the peers: three parents, textbook scores. 8 minutes."""

import statistics

import pandas as pd

from benchmarks.common import show
from benchmarks.ours import fit_once
from benchmarks.peers import agrum_climb, bnesian_climb, judge
from tests.support.shared import YEAST


def yeast() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Values with gene means filled in, and their threshold levels, under names that peers take."""
    values = pd.read_csv(YEAST / "expression.tsv", sep="\t", index_col=0).T
    values = values.fillna(values.mean()).rename(columns=lambda name: name.replace("-", "_"))
    return values, (values >= -0.5).astype(int) + (values > 0.5)


def main() -> None:
    values, levels = yeast()
    rows = []

    def add(tool, score, runs):
        table = levels if score == "bdeu" else values
        seconds = statistics.median(seconds for seconds, _ in runs)
        scores = [judge(table, score, arcs) for _, arcs in runs]
        rows.append(
            {
                "tool": tool,
                "score": score,
                "seconds": seconds,
                "mean": statistics.mean(scores),
                "worst": min(scores),
            }
        )

    def ours(score, search, seeds):
        options = {"score": score, "search": search, "max_parents": 3, "sparsity": 0}
        options |= {"quantize": "threshold"} if score == "bdeu" else {}
        runs = [fit_once(values, seed=seed, **options) for seed in range(seeds + 1)]
        add(f"genewire {search}", score, runs[1:])

    for score in ("bic", "bge"):
        ours(score, "greedy", 15)
        add("PyBNesian", score, [bnesian_climb(values, score, 3)])
    ours("bdeu", "greedy", 15)
    add("pyAgrum", "bdeu", [agrum_climb(levels, 3)])
    add("PyBNesian", "bdeu", [bnesian_climb(levels, "bdeu", 3)])
    for search in ("order", "tabu", "anneal", "evolve"):
        ours("bdeu", search, 3)
    greedy = {row["score"]: row["seconds"] for row in rows if row["tool"] == "genewire greedy"}
    show([{**row, "times greedy": round(row["seconds"] / greedy[row["score"]])} for row in rows])


if __name__ == "__main__":
    main()
