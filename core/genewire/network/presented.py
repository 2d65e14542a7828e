"""A result as the explorer receives it, from the server or inside an HTML file."""

import re
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel

from genewire.data.findings import Finding
from genewire.data.timeline import timeline_of
from genewire.errors import OptionError
from genewire.network.links import COLUMNS, DECIDED
from genewire.network.modules import module_numbers
from genewire.network.network import Network, Relation, TableName
from genewire.resample.plan import Plan

MOST_ROWS = 100_000
_BINS = 20
_CHOSEN = re.compile(r"^(Set aside [\d,]+ samples?: .*?) is not .*", re.DOTALL)
_MOST_NAMES = 2000


class Table(BaseModel):
    columns: list[str]
    rows: list[list[str | float | None]]


class Histogram(BaseModel):
    """Links in each of equal bins of confidence; for shuffled data, the mean of the shuffles."""

    real: list[int]
    shuffled: list[float] | None


class NetworkOut(BaseModel):
    """The best edges, by column. `source` and `target` are places in `genes`."""

    relation: Relation
    genes: list[str]
    labels: list[str]
    source: list[int]
    target: list[int]
    confidence: list[float | None]
    direction: list[float]
    weight: list[float] | None
    chance: list[float | None]
    further: dict[str, list[float | None]]
    """The columns that only some methods have, such as `lag` and `change`."""
    required: list[int]
    total: int
    threshold: float | None
    decided: float
    """The least `direction` that earns an arrowhead."""
    resamples: int
    verdict: str
    histogram: Histogram


class About(BaseModel):
    dataset: str
    version: str
    method: str
    reason: str
    genes: int
    samples: int
    plan: Plan
    options: dict[str, Any]
    findings: list[Finding]
    with_values: bool
    offers: list[str]
    """The further tables, and what else the result can show or answer."""
    meanings: dict[str, str]
    tables: list[str]
    annotation: dict[str, list[str]]
    """What is known of each gene, by column."""


class Profile(BaseModel):
    samples: list[str]
    values: list[float]
    cuts: list[float]


class Samples(BaseModel):
    columns: dict[str, list[str]]
    """The sample sheet, with `sample` first."""
    point: list[int]
    """Each sample's time point, or -1. Points are sorted by series and then by time."""
    series: list[str]
    times: list[float]
    unit: str


class Modules(BaseModel):
    threshold: float | None
    numbers: list[int]
    """Each gene's module: 1 is the largest, and 0 is none."""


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


def visible_findings(network: Network, *, with_values: bool) -> list[Finding]:
    """Without the values, nothing names a sample or a gene left out, or quotes `where`."""
    if with_values:
        return shortened(network.record.findings)
    return [
        finding.model_copy(update={"text": _CHOSEN.sub(r"\1 is another.", finding.text)})
        for finding in shortened(network.record.findings, 0)
    ]


def as_about(network: Network, *, with_values: bool) -> About:
    record, (genes, samples) = network.record, network.data.values.shape
    return About(
        **record.model_dump(exclude={"findings"}),
        genes=genes,
        samples=samples,
        findings=visible_findings(network, with_values=with_values),
        with_values=with_values,
        offers=network.offers,
        meanings=dict(network.method.meanings),
        tables=network.table_names,
        annotation=network.data.annotation,
    )


def check_visible(network: Network, table: TableName, *, with_values: bool) -> None:
    if not with_values and table != "modules" and "sample" in network.numbered(table):
        raise OptionError("This table describes the samples, which were not shared.")


def as_profile(network: Network, rows: list[int]) -> list[Profile]:
    from genewire.methods.bayes.quantize import cut_points

    data, options = network.data, network.record.options
    cuts: Any = np.empty((len(data.genes), 0))
    if options.get("quantize") not in {None, "none"}:
        cuts = cut_points(data.values, options["quantize"], options["levels"])
    samples = data.samples["sample"]
    return [
        Profile(samples=samples, values=data.values[row].tolist(), cuts=cuts[row].tolist())
        for row in rows
    ]


def as_samples(network: Network) -> Samples:
    columns, timeline = network.data.samples, timeline_of(network.data)
    if timeline is None:
        return Samples(columns=columns, point=[], series=[], times=[], unit="")
    return Samples(
        columns=columns,
        point=timeline.point.tolist(),
        series=[timeline.names[series] for series in timeline.series],
        times=timeline.times.tolist(),
        unit=timeline.unit,
    )


def as_modules(network: Network, min_confidence: float | None) -> Modules:
    least = network.threshold if min_confidence is None else min_confidence
    return Modules(threshold=least, numbers=module_numbers(network, least).tolist())
