"""genewire beside the tools that users would pick instead."""

import statistics
import time
from functools import partial

import numpy as np
import pandas as pd
from sklearn.metrics import mutual_info_score

import genewire
from benchmarks.common import timed
from benchmarks.ours import fit_once
from benchmarks.peers import agrum_climb, bnesian_climb, judge
from genewire.methods.pairwise.counting import Binned
from genewire.methods.pairwise.information import equal_count_bins
from genewire.methods.pairwise.ranks import Ranker
from genewire.simulate import simulate
from tests.support.shared import YEAST

FSSEMR_SECONDS = {30: 5.6, 100: 82}


def yeast() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Values with gene means filled in, and their threshold levels, under names that peers take."""
    values = pd.read_csv(YEAST / "expression.tsv", sep="\t", index_col=0).T
    values = values.fillna(values.mean()).rename(columns=lambda name: name.replace("-", "_"))
    return values, (values >= -0.5).astype(int) + (values > 0.5)


def one_network(bench):
    """The yeast data, with three parents and textbook scores. 8 minutes."""
    values, levels = yeast()
    rows = []

    def add(tool, score, runs):
        table = levels if score == "bdeu" else values
        seconds = statistics.median(seconds for seconds, _ in runs)
        scores = [judge(table, score, arcs) for _, arcs in runs]
        rows.append((score, tool, seconds, statistics.mean(scores), min(scores)))

    def ours(score, search, seeds):
        options = {"score": score, "search": search, "max_parents": 3, "sparsity": 0}
        options |= {"quantize": "threshold"} if score == "bdeu" else {}
        runs = [fit_once(values, seed=seed, **options) for seed in range(seeds + 1)]
        add(f"genewire, `{search}`", score, runs[1:])

    for score in ("bic", "bge"):
        ours(score, "greedy", 15)
        add("PyBNesian", score, [bnesian_climb(values, score, 3)])
    ours("bdeu", "greedy", 15)
    add("pyAgrum", "bdeu", [agrum_climb(levels, 3)])
    add("PyBNesian", "bdeu", [bnesian_climb(levels, "bdeu", 3)])
    for search in ("order", "tabu", "anneal", "evolve"):
        ours("bdeu", search, 3)
    greedy = {score: seconds for score, tool, seconds, *_ in rows if "greedy" in tool}
    for score, tool, seconds, mean, worst in rows:
        yield {
            "Score": f"`{score}`",
            "Tool": tool,
            "Seconds": seconds,
            "Times our greedy": round(seconds / greedy[score]),
            "Mean score": mean,
            "Worst": worst,
        }


def whole_analysis(bench):
    """`auto` on the yeast example, beside one network of pyAgrum's."""
    peer = agrum_climb(yeast()[1], 3)[0]
    for name, sheet in (("Without its sheet", None), ("With its times", YEAST / "samples.tsv")):
        data = genewire.read(YEAST / "expression.tsv", samples=sheet)
        genewire.infer(data, resamples=2, shuffles=0)  # loads the kernels
        one, two = (timed(partial(genewire.infer, data, jobs=jobs))[0] for jobs in (1, 2))
        yield {"Data": name, "One core": one, "Two cores": two, "One pyAgrum network": peer}


def information(bench):
    genes, samples, checked = 5000, 200, 2000
    values = np.random.default_rng(0).normal(size=(genes, samples))
    bins = equal_count_bins(Ranker(values).ranks(np.ones(samples, int)), 5)
    Binned(bins[:3]).information(slice(0, 2))

    def all_pairs():
        binned = Binned(bins)
        return [binned.information(slice(row, row + 50))[0].copy() for row in range(0, genes, 50)]

    ours, first_rows = timed(all_pairs)
    theirs, expected = timed(
        lambda: [mutual_info_score(bins[0], row) for row in bins[1 : checked + 1]]
    )
    ours, theirs = ours / (genes * (genes - 1) / 2), theirs / checked
    yield {
        "genewire, ns a pair": 1e9 * ours,
        "scikit-learn": 1e9 * theirs,
        "Ratio": theirs / ours,
        "Largest difference": f"{np.abs(first_rows[0][1 : checked + 1] - expected).max():.0e}",
    }


def sem_fit(bench):
    for genes, theirs in FSSEMR_SECONDS.items():
        studies = [
            simulate("sem", genes=genes, samples=100, conditions=2, seed=s) for s in range(10)
        ]
        for method in ("stepwise-sem", "fssem"):
            genewire.infer(studies[0].data, method, resamples=0, jobs=1)
            began = time.process_time()
            for made in studies:
                genewire.infer(made.data, method, resamples=0, jobs=1)
            seconds = (time.process_time() - began) / len(studies)
            yield {
                "Genes": genes,
                "Method": f"`{method}`",
                "Seconds": seconds,
                "fssemR 0.1.8": theirs,
                "Ratio": theirs / seconds,
            }
