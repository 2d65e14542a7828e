"""Data sets with a known network. A group is one row of the tables: the mean of its tasks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cached_property, partial

import numpy as np
import pandas as pd

import genewire
from benchmarks.accuracy.standard_models import DISCRETE, GAUSSIAN, sample_model
from genewire.simulate import simulate
from genewire.simulate.scoring import rank
from tests.support.shared import SHARED

DATA = SHARED / "data"


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    load: Callable[[], tuple[genewire.Dataset, pd.DataFrame]]
    only_known_sources: bool = False
    """Whether the truth is silent on the regulators that it does not name."""
    seed: int | None = None
    """Of a simulation."""

    @property
    def group(self) -> str:
        return self.name.rpartition("/")[0]

    @cached_property
    def _loaded(self):
        return self.load()

    @property
    def data(self) -> genewire.Dataset:
        """The values, with the sample sheet, regulators and genotypes that a method is given."""
        return self._loaded[0]

    @cached_property
    def sheet(self) -> pd.DataFrame:
        """One row for each sample, in the order of the matrix. Absent cells are empty."""
        sheet = pd.DataFrame(self.data.companions.samples or {"sample": self.data.samples})
        columns = ["series", "time", "condition", "perturbed"]
        return sheet.set_index("sample").reindex(self.data.samples, columns=columns).fillna("")

    @cached_property
    def truth(self) -> np.ndarray:
        """Sources in rows, in the order of `data.genes`."""
        edges, genes = self._loaded[1], pd.Index(self.data.genes)
        known = np.zeros((len(genes),) * 2, bool)
        known[genes.get_indexer(edges["source"]), genes.get_indexer(edges["target"])] = True
        return known

    @cached_property
    def regulators(self) -> np.ndarray:
        """Whether each gene may be a source."""
        return np.isin(self.data.genes, self.data.companions.regulators or self.data.genes)

    @cached_property
    def sources(self) -> np.ndarray:
        """Whether each gene's edges are scored."""
        return self.truth.any(axis=1) if self.only_known_sources else self.regulators

    @cached_property
    def scored(self) -> np.ndarray:
        return self.sources[:, None] & ~np.eye(len(self.sources), dtype=bool)


def _public(folder: str, condition: str | None = None, sheet: bool = True):
    path = DATA / folder
    samples = pd.read_csv(path / "samples.tsv", sep="\t", dtype=str)
    if condition:
        samples = samples[samples["condition"] == condition]
    regulators = path / "regulators.txt"
    data = genewire.read(
        path / "expression.tsv",
        samples=samples if sheet else None,
        regulators=regulators if regulators.exists() else None,
    )
    if condition:
        kept = pd.Index(data.samples).get_indexer(samples["sample"])
        data = replace(data, values=data.values[:, kept], samples=samples["sample"].tolist())
    return data, pd.read_csv(path / "truth.tsv", sep="\t")


def _standard(name: str):
    table, arcs = sample_model(DATA / "bn_models", name, seed=0)
    data = genewire.read(table.T.rename(columns="sample{}".format), orientation="genes-in-rows")
    return data, pd.DataFrame(arcs, columns=["source", "target"])


def _public_tasks() -> Iterator[Task]:
    yield Task("real/ecoli/1", partial(_public, "dream5_ecoli_subset"), only_known_sources=True)
    yield Task("real/sachs/1", partial(_public, "sachs"))
    yield Task("real/sachs-no-sheet/1", partial(_public, "sachs", sheet=False))
    yield Task("real/sos/1", partial(_public, "sos"))
    for group, folder, condition in (
        ("multifactorial", "multifactorial", None),
        ("series", "size100", "timeseries"),
        ("all", "size100", None),
        ("size10-series", "size10", "timeseries"),
        ("size10-all", "size10", None),
    ):
        for n in (1, 2, 3):
            yield Task(f"dream4/{group}/{n}", partial(_public, f"dream4_{folder}_{n}", condition))
    for kind, names in (("gaussian", GAUSSIAN), ("discrete", DISCRETE)):
        for name in names:
            yield Task(f"models/{kind}/{name}", partial(_standard, name))


GENES, REPEATS, SEED = 60, 2, 9000
_LINEAR, _EVEN = {"response": "linear"}, {"hubs": False}
_FIFTH = GENES // 5
# Unless a row says otherwise: hubs, saturating responses and 100 samples.
SIMULATIONS = {
    "steady/hubs-30": {"samples": 30},
    "steady/hubs-300": {"samples": 300},
    "steady/hubs-linear-30": _LINEAR | {"samples": 30},
    "steady/hubs-linear-300": _LINEAR | {"samples": 300},
    "steady/even-30": _EVEN | {"samples": 30},
    "steady/even-300": _EVEN | {"samples": 300},
    "steady/even-linear-100": _EVEN | _LINEAR,
    "steady/noisy": {"noise": 0.8},
    "steady/outliers": {"outliers": 0.02},
    "steady/outliers-even-linear": _EVEN | _LINEAR | {"outliers": 0.02},
    "steady/confounded": {"confounders": 3},
    "steady/confounded-even-linear": _EVEN | _LINEAR | {"confounders": 3},
    "steady/regulators-listed": {"regulators": 0.2},
    "steady/regulators-unlisted": {"regulators": 0.2, "listed": False},
    "steady/regulators-confounded": _EVEN | {"regulators": 0.2, "confounders": 3},
    "perturbed/knockouts": {"samples": 10, "knockouts": GENES},
    "perturbed/knockouts-even-linear": _EVEN | _LINEAR | {"samples": 10, "knockouts": GENES},
    "perturbed/knockouts-fifth": {"knockouts": _FIFTH, "background": 1},
    "perturbed/knockouts-fifth-triplicate": {"samples": 30, "knockouts": _FIFTH, "replicates": 3},
    "perturbed/knockdowns": {"samples": 10, "knockdowns": GENES},
    "perturbed/knockdowns-triplicate": {"samples": 10, "knockdowns": GENES, "replicates": 3},
    "series/saturating": {"series": 6},
    "series/linear-hubs": _LINEAR | {"series": 6, "hubs": True},
    "series/short-noisy": {"series": 3, "points": 10, "noise": 0.3, "hubs": True},
    "series/hidden-driver": {"series": 6, "driven": 20},
    "genotypes/plain": {"genes": 30, "samples": 100, "cyclic": True, "noise": 1},
    "genotypes/confounded": {"genes": 30, "samples": 100, "noise": 0.5, "confounders": "dense"},
    "genotypes/two-conditions": {"genes": 30, "samples": 60, "noise": 1, "conditions": 2},
}
_MODELS = {"steady": "steady", "perturbed": "steady", "series": "series", "genotypes": "sem"}


def _simulated(model: str, listed: bool = True, **settings):
    made = simulate(model, **{"genes": GENES} | settings)
    data = made.data
    if not listed:
        data = replace(data, companions=replace(data.companions, regulators=None))
    return data, made.truth


def tasks(*patterns: str, repeats: int = REPEATS, seed: int = SEED) -> list[Task]:
    """The tasks whose names start with one of the patterns (which may hold `*`), or all.

    Data is loaded on first use. Another `seed` gives other simulations under the same names.
    """
    found = list(_public_tasks()) if DATA.exists() else []
    for group, settings in SIMULATIONS.items():
        model = _MODELS[group.partition("/")[0]]
        found += [
            Task(
                f"{group}/{n + 1}",
                partial(_simulated, model, seed=seed + n, **settings),
                seed=seed + n,
            )
            for n in range(repeats)
        ]
    return matching(found, patterns)


def matching(found: list[Task], patterns) -> list[Task]:
    return [t for t in found if any(fnmatch(t.name, f"{p}*") for p in patterns or ("",))]


def evidence(edges: pd.DataFrame, task: Task) -> np.ndarray:
    """An edge table as a matrix: confidence times direction, from each ordered pair's best row."""
    genes = pd.Index(task.data.genes)
    sources, targets = (genes.get_indexer(edges[end]) for end in ("source", "target"))
    assert min(sources.min(initial=0), targets.min(initial=0)) >= 0, "a gene was renamed"
    confidence, direction = (edges[name].to_numpy(float) for name in ("confidence", "direction"))
    matrix = np.zeros((len(genes),) * 2)
    np.maximum.at(matrix, (sources, targets), confidence * direction)
    np.maximum.at(matrix, (targets, sources), confidence * (1 - direction))
    return matrix


def aupr(matrix: np.ndarray, task: Task) -> float:
    """Average precision over the scored ordered pairs. Sources are in rows; ties stay ties."""
    scores, known = matrix[task.scored], task.truth[task.scored]
    return rank(scores - scores.min(), known, known.sum(), known.size).aupr
