"""From the library's objects to the API's."""

from typing import Any

import numpy as np
import pandas as pd

from genewire.data.findings import Finding
from genewire.network.links import COLUMNS, DECIDED
from genewire.network.network import Network, Relation
from genewire_backend.schemas import Table
from genewire_backend.schemas.results import Histogram, NetworkOut

_BINS = 20
_MOST_NAMES = 2000


def cells(values: Any) -> list[Any]:
    """JSON has no NaN."""
    return [None if value != value else value for value in values.tolist()]


def as_table(frame: pd.DataFrame) -> Table:
    return Table(
        columns=list(map(str, frame.columns)), rows=[cells(row) for row in frame.to_numpy(object)]
    )


def shortened(findings: list[Finding], most: int = _MOST_NAMES) -> list[Finding]:
    def shorten(finding: Finding) -> Finding:
        rest = len(finding.names) - most
        names = finding.names[:most] + [f"and {rest:,} more"] * (rest > 0 and most > 0)
        return finding.model_copy(update={"names": names})

    return [shorten(finding) for finding in findings]


def as_network(network: Network, relation: Relation, most: int) -> NetworkOut:
    table, plan = network.numbered(relation), network.record.plan
    best = table.head(most)
    shuffled = None
    if relation == "links" and plan.shuffles:
        confidence = network.method.shuffled_confidences(network)
        shuffled = (_binned(confidence) / plan.shuffles).tolist()
    usual_direction = pd.Series(1.0 if relation == "order" else 0.5, best.index)
    return NetworkOut(
        relation=relation,
        genes=network.data.genes,
        labels=network.data.labels,
        source=best["source"].tolist(),
        target=best["target"].tolist(),
        confidence=cells(best["confidence"]),
        direction=best.get("direction", usual_direction).round(3).tolist(),
        weight=best["weight"].round(3).tolist() if "weight" in best else None,
        chance=cells(best["chance"]),
        further={name: cells(best[name]) for name in best if name not in [*COLUMNS, "required"]},
        required=np.flatnonzero(best.get("required", [])).tolist(),
        total=len(table),
        threshold=network.threshold_of(relation),
        decided=DECIDED,
        resamples=plan.resamples,
        verdict=network.verdict(),
        histogram=Histogram(
            real=_binned(table["confidence"].dropna().to_numpy()).tolist(), shuffled=shuffled
        ),
    )


def _binned(confidence: Any) -> Any:
    return np.bincount(
        np.minimum(confidence * _BINS + 1e-9, _BINS - 1).astype(int), minlength=_BINS
    )
