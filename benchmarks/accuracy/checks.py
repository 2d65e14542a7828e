"""Data without a whole known network, for `auto` alone: shuffled copies, and the yeast example."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

import genewire
from benchmarks.accuracy.tasks import Task, tasks
from tests.support.shared import YEAST

_NO_EDGES = pd.DataFrame(columns=["source", "target"])
_SHUFFLED = [
    *("real/ecoli/", "real/sachs/", "real/sos/"),
    *(f"dream4/{kind}/1" for kind in ("multifactorial", "series", "all")),
    *("models/discrete/alarm", "steady/hubs-30/1", "steady/outliers/1"),
    *("steady/regulators-listed/1", "perturbed/knockouts/1", "perturbed/knockdowns-triplicate/1"),
    *("series/short-noisy/1", "genotypes/plain/1"),
]


def _yeast(sheet: bool):
    samples = YEAST / "samples.tsv" if sheet else None
    path, annotation = YEAST / "expression.tsv", YEAST / "genes.tsv"
    return genewire.read(path, samples=samples, annotation=annotation), _NO_EDGES


def _shuffled(task: Task):
    """Each gene's values in an order of its own. A perturbed gene stays low where it was."""
    data, rng = task.data, np.random.default_rng(0)
    values, perturbed = data.values.copy(), task.sheet["perturbed"].to_numpy()
    for gene, own in zip(data.genes, values, strict=True):
        own[perturbed != gene] = rng.permutation(own[perturbed != gene])
    return replace(data, values=values), _NO_EDGES


def checks(seed: int) -> list[Task]:
    yeast = [
        Task("yeast/with-sheet/1", partial(_yeast, True)),
        Task("yeast/no-sheet/1", partial(_yeast, False)),
    ]
    return yeast + [
        Task(f"shuffled/{task.name}", partial(_shuffled, task), seed=task.seed)
        for task in yeast + tasks(*_SHUFFLED, seed=seed)
    ]
