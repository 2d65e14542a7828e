"""Whether a link's two genes still go together, given the target's other parents."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from pydantic import BaseModel

from genewire.arrays import Bools, Floats, Ints
from genewire.data.prepared import Prepared
from genewire.data.timeline import timeline_of
from genewire.errors import OptionError
from genewire.network.links import DECIDED
from genewire.network.network import Network

_LEVEL = 0.05
_MOST_PARENTS = 20
_SAMPLES_PER_PARENT = 4


class Parent(BaseModel, frozen=True):
    gene: int
    lag: int


class Survival(BaseModel):
    condition: str | None
    observations: int
    correlation: float
    partial: float
    p: float
    """Of the partial correlation. Too small, since the same data chose the link."""
    survives: bool


class Evidence(BaseModel):
    parents: list[Parent]
    """The target's other parents and undecided neighbours; for a lagged link, its own past too."""
    tests: list[Survival]
    """One, or one for each condition that was compared. None where too little varies."""


def evidence(network: Network, row: int, min_confidence: float | None = None) -> Evidence:
    """For a row of the edge table, given the other links at `min_confidence`."""
    if not 0 <= row < len(network.links):
        raise OptionError(f"There is no edge {row}. The table has {len(network.links):,} rows.")
    return evidence_among(network, row, network.links.loc[network.shown(min_confidence).index])


def evidence_among(network: Network, row: int, shown: pd.DataFrame) -> Evidence:
    data, edge = network.data, network.links.iloc[row]
    source, target = Parent(gene=edge["source"], lag=edge.get("lag", 0)), int(edge["target"])
    own_past = [Parent(gene=target, lag=1)] if source.lag else []
    others = dict.fromkeys(own_past + _parents(shown, target))
    most = min(_MOST_PARENTS, data.values.shape[1] // _SAMPLES_PER_PARENT)
    parents = [parent for parent in others if parent != source][:most]
    values, samples = _aligned(data, [Parent(gene=target, lag=0), source, *parents])
    free = ~np.isin(samples, [sample for gene, sample in data.perturbed if gene == target])
    tests = (
        _test(values[:, free & within[samples]], len(data.covariates), condition)
        for condition, within in _conditions(network)
    )
    return Evidence(parents=parents, tests=[test for test in tests if test])


def _parents(shown: pd.DataFrame, target: int) -> list[Parent]:
    sources, targets = shown["source"].to_numpy(), shown["target"].to_numpy()
    lags = shown["lag"].to_numpy() if "lag" in shown else np.zeros(len(shown))
    undecided = (sources == target) & (shown["direction"].to_numpy() < DECIDED)
    return [
        Parent(gene=sources[row] + targets[row] - target, lag=lags[row])
        for row in np.flatnonzero((targets == target) | undecided)
    ]


def _aligned(data: Prepared, genes: list[Parent]) -> tuple[Floats, Ints]:
    """Each gene's values at its lag, and a sample that stands for each column."""
    values, timeline = data.values[[gene.gene for gene in genes]], timeline_of(data)
    longest = max(gene.lag for gene in genes)
    if not longest or timeline is None:
        return values, np.arange(values.shape[1])
    arrivals, means = timeline.arrivals(longest), timeline.at_points(values)
    first = np.unique(timeline.point, return_index=True)[1][-timeline.times.size :]
    lagged = [mean[arrivals - gene.lag] for mean, gene in zip(means, genes, strict=True)]
    return np.array(lagged), first[arrivals]


def _conditions(network: Network) -> Iterator[tuple[str | None, Bools]]:
    samples = network.data.samples
    if "weight_1" not in network.links or "condition" not in samples:
        yield None, np.ones(len(samples["sample"]), bool)
        return
    for condition in sorted(set(samples["condition"])):
        yield condition, np.array(samples["condition"]) == condition


def _test(values: Floats, covariates: int, condition: str | None) -> Survival | None:
    from scipy.special import stdtr

    observations = values.shape[1]
    freedom = observations - len(values) - covariates
    if freedom < 1:
        return None
    centred = (values - values.mean(axis=1, keepdims=True)).T
    pair, given = centred[:, :2], centred[:, 2:]
    rest = pair - given @ np.linalg.lstsq(given, pair)[0]
    if (rest.std(axis=0) <= 1e-9 * np.abs(values[:2]).max(axis=1)).any():
        return None
    correlation, partial = (float(np.corrcoef(part.T)[0, 1]) for part in (pair, rest))
    p = float(2 * stdtr(freedom, -abs(partial) * np.sqrt(freedom / max(1 - partial**2, 1e-300))))
    return Survival(
        condition=condition,
        observations=observations,
        correlation=correlation,
        partial=partial,
        p=p,
        survives=p < _LEVEL,
    )
