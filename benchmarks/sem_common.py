"""The simulated settings of the structural equation benchmarks, and their scoring."""

import numpy as np

import genewire
from genewire.methods.sem.verdict import change_threshold
from genewire.simulate.sem import simulate_sem

SETTINGS = {
    "E": {"cyclic": False, "edges_per_gene": 1, "samples": 100, "noise": 0.01},
    "M": {"cyclic": True, "edges_per_gene": 1, "samples": 100, "noise": 0.25},
    "H": {"cyclic": True, "edges_per_gene": 3, "samples": 200, "noise": 0.25},
    "D": {"cyclic": False, "edges_per_gene": 3, "samples": 80, "noise": 0.1},
    "W": {"cyclic": False, "edges_per_gene": 1, "samples": 360, "noise": 2},
}


def pairs(table):
    return set(zip(table["source"], table["target"], strict=True))


def rates(called, true):
    """The share of true edges that were called, and the share of calls that are false."""
    return len(called & true) / max(len(true), 1), len(called - true) / max(len(called), 1)


def scores(network, truth):
    """Of the default view."""
    shown = pairs(network.shown())
    found = dict(zip(("PD", "FDR"), rates(shown, pairs(truth)), strict=True), calls=len(shown))
    if "change" in network.edges:
        least = change_threshold(network) or np.inf
        called = pairs(network.edges[network.edges["change"] >= least])
        true = pairs(truth[truth["weight_1"] != truth["weight_2"]])
        found |= dict(zip(("diff PD", "diff FDR"), rates(called, true), strict=True))
        found["diff calls"] = len(called)
    return found


def mean_scores(method, setting, seeds, **options):
    runs = []
    for seed in seeds:
        made = simulate_sem(**setting, seed=seed)
        runs.append(scores(genewire.infer(made.data, method, **options), made.truth))
    return {key: round(float(np.mean([run[key] for run in runs])), 3) for key in runs[0]}
