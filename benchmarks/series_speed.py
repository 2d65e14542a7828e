"""Mutual information beside scikit-learn, and the time-series and pairwise methods at scale."""

import numpy as np
from sklearn.metrics import mutual_info_score

import genewire
from benchmarks.common import peak_megabytes, shared, show, timed
from genewire.methods.pairwise.counting import Binned
from genewire.methods.pairwise.information import equal_count_bins
from genewire.methods.pairwise.ranks import Ranker

GENES, SAMPLES, BINS, CHECKED = 5000, 200, 5, 2000


def information() -> dict:
    values = np.random.default_rng(0).normal(size=(GENES, SAMPLES))
    bins = equal_count_bins(Ranker(values).ranks(np.ones(SAMPLES, int)), BINS)
    Binned(bins[:3]).information(slice(0, 2))

    def all_pairs():
        binned = Binned(bins)
        return [
            binned.information(slice(start, start + 50))[0].copy() for start in range(0, GENES, 50)
        ]

    ours, first_rows = timed(all_pairs)
    theirs, expected = timed(
        lambda: [mutual_info_score(bins[0], row) for row in bins[1 : CHECKED + 1]]
    )
    ours, theirs = ours / (GENES * (GENES - 1) / 2), theirs / CHECKED
    return {
        "ours, ns a pair": 1e9 * ours,
        "scikit-learn": 1e9 * theirs,
        "ratio": theirs / ours,
        "largest difference": np.abs(first_rows[0][1 : CHECKED + 1] - expected).max(),
    }


def main() -> None:
    show([information()])
    folder, rows = shared("data/spellman_full"), []
    whole = genewire.read(next(folder.glob("expression.tsv*")), samples=folder / "samples.tsv")
    for data, methods in (
        (genewire.example(), ("auto", "dynamic", "ode", "correlation", "mutual-information")),
        (whole, ("dynamic",)),
    ):
        for method in methods:
            genewire.infer(genewire.example("time-course"), method, resamples=0)
            seconds, network = timed(lambda: genewire.infer(data, method, max_genes=0))  # noqa: B023
            rows.append(
                {
                    "genes": len(network.data.genes),
                    "method": method,
                    "seconds": seconds,
                    "shown": len(network.shown()),
                    "peak MB": peak_megabytes(),
                }
            )
    show(rows)


if __name__ == "__main__":
    main()
