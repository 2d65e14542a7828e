"""Time courses with a known answer: unrelated smooth genes, hidden drivers and missing values."""

from dataclasses import replace

import numpy as np

import genewire
from benchmarks.common import show
from genewire.simulate import simulate
from tests.support.series import arrows, course, hidden_driver, smooth_noise

SEEDS = range(3000, 3003)
METHODS = ("auto", "bayes-dynamic", "dynamic", "ode", "correlation", "mutual-information")
KINDS = ("walk", "slow decay", "waves", "curves", "clean curves")
SHAPES = ((10, 1, 50), (30, 5, 20), (100, 1, 25))


def unrelated(kind: str) -> dict:
    sets = [
        course(smooth_noise(kind, *shape, seed)) for shape, seed in zip(SHAPES, SEEDS, strict=True)
    ]
    shown = {
        method: sum(len(genewire.infer(data, method).shown()) for data in sets)
        for method in METHODS
    }
    return {"kind": kind, **shown}


def driven(persistence: float) -> dict:
    sets = [course(hidden_driver(persistence, seed)) for seed in SEEDS]
    return {"persistence": persistence} | {
        name: np.mean(
            [
                sum(
                    max(edge) < 8
                    for edge in arrows(
                        genewire.infer(data, "bayes-dynamic", shuffles=0, hidden=hidden).shown()
                    )
                )
                for data in sets
            ]
        )
        for name, hidden in (("without factors", 0), ("default", None))
    }


def known(method: str, missing: float = 0, **options) -> dict:
    scores = []
    for seed in SEEDS:
        made = simulate("series", genes=50, seed=seed)
        lost = np.random.default_rng(seed).random(made.data.values.shape) < missing
        data = replace(made.data, values=np.where(lost, np.nan, made.data.values))
        score = genewire.infer(data, method, **options).score(made.truth)
        scores.append([score.edges.aupr, score.shown, score.true, score.known])
    aupr, shown, true, links = np.mean(scores, axis=0)
    return {
        "method": method,
        "missing": missing,
        **options,
        "AUPR": aupr,
        "precision": true / shown,
        "recall": true / links,
    }


def main() -> None:
    print("Links shown among unrelated genes:")
    show([unrelated(kind) for kind in KINDS])
    print("False links among the 8 targets of a hidden driver:")
    show([driven(persistence) for persistence in (0.5, 0.9, 0.98)])
    gaps = [known("dynamic", 0.2, **options) for options in ({}, {"impute": "mean"})]
    show([known("dynamic"), *gaps])


if __name__ == "__main__":
    main()
