"""DREAM4's time courses: accuracy and time, beside a forest in the manner of dynGENIE3."""

import argparse

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import average_precision_score

import genewire
from benchmarks.common import shared, show, timed
from genewire.analysis import plan_analysis
from genewire.data.timeline import timeline_of


def forest_scores(data, trees: int):
    """Each gene's rate of change plus its decay, from all genes; importances are the scores."""
    timeline = timeline_of(data)
    values, after = timeline.at_points(data.values), timeline.arrivals()
    steps, earlier = np.diff(timeline.times)[after - 1], values[:, after - 1]
    scores = np.zeros((len(values),) * 2)
    for gene, own in enumerate(values):
        # The published setting for DREAM4 is a decay rate of 0.02.
        response = (own[after] - own[after - 1]) / steps + 0.02 * own[after - 1]
        forest = RandomForestRegressor(trees, max_features="sqrt", random_state=gene)
        importances = forest.fit(earlier.T, response).feature_importances_ * (
            np.arange(len(values)) != gene
        )
        scores[:, gene] = importances / importances.sum()
    return scores


def forest_aupr(data, truth, trees: int) -> float:
    known = np.zeros((len(data.genes),) * 2, bool)
    known[truth["source"].map(data.row_of), truth["target"].map(data.row_of)] = True
    apart = ~np.eye(len(known), dtype=bool)
    return average_precision_score(known[apart], forest_scores(data, trees)[apart])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forests", type=int, default=1, help="on how many networks to run it")
    forests, rows = parser.parse_args().forests, []
    for method in ("auto", "ode"):
        genewire.infer(genewire.example("time-course"), method, resamples=0)
    for number in (1, 2, 3):
        folder = shared(f"data/dream4_size100_{number}")
        sheet = pd.read_csv(folder / "samples.tsv", sep="\t", dtype=str).dropna(subset="time")
        data = genewire.read(folder / "expression.tsv", samples=sheet)
        truth = pd.read_csv(folder / "truth.tsv", sep="\t")
        for method in ("auto", "dynamic", "ode"):
            seconds, network = timed(lambda: genewire.infer(data, method, jobs=1))  # noqa: B023
            score = network.score(truth)
            rows.append(
                {
                    "network": number,
                    "method": method,
                    "AUPR": score.edges.aupr,
                    "seconds": seconds,
                    "shown": score.shown,
                    "true": score.true,
                }
            )
        if number <= forests:
            prepared = plan_analysis(data, "bayes", {}).data
            seconds, aupr = timed(lambda: forest_aupr(prepared, truth, 1000))  # noqa: B023
            rows.append({"network": number, "method": "forest", "AUPR": aupr, "seconds": seconds})
    show(rows)
    show(pd.DataFrame(rows).drop(columns="network").groupby("method", as_index=False).mean())


if __name__ == "__main__":
    main()
