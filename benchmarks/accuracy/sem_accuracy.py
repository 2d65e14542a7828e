"""Edges and differences found by the structural equation methods, on simulated networks.

python -m benchmarks.accuracy.sem_accuracy [settings] [confounders] [null]
"""

import sys

from benchmarks.common import show
from benchmarks.sem_common import SETTINGS, mean_scores

SEEDS = range(10)
# Chance can only raise the threshold, and is most of these methods' time.
QUICKER = {
    "baneg": {},
    "bfdsem": {"resamples": 2},
    "rebda": {"resamples": 2},
    "diffssem": {"resamples": 20},
}


RUNS = [("stepwise-sem", 1), ("baneg", 1)]
RUNS += [(method, 2) for method in ("stepwise-sem", "bfdsem", "rebda", "diffssem")]


def settings(runs=RUNS):
    for method, conditions in runs:
        options = QUICKER[method] | {"shuffles": 0} if method in QUICKER else {}
        show(
            {"method": method, "conditions": conditions, "setting": name}
            | mean_scores(method, SETTINGS[name] | {"conditions": conditions}, SEEDS, **options)
            for name in "EMHD"
        )


def confounders():
    for view, options in (("plain", {"safe": False, "resamples": 0}), ("default", {})):
        show(
            {"view": view, "setting": name, "confounders": kind}
            | mean_scores("stepwise-sem", SETTINGS[name] | {"confounders": kind}, SEEDS, **options)
            for name in "MH"
            for kind in ("dense", "paired")
        )


def null():
    cases = {"empty": {"edges_per_gene": 0}, "one network": {"conditions": 2, "changed": 0}}
    for case, change in cases.items():
        show(
            {"case": case, "confounders": kind}
            | mean_scores("stepwise-sem", SETTINGS["M"] | change | {"confounders": kind}, SEEDS)
            for kind in ("none", "dense", "paired")
        )


if __name__ == "__main__":
    for part in (null, confounders, settings):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
