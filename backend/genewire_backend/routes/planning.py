"""What a run would do, before it starts."""

import pandas as pd
from fastapi import APIRouter

from genewire.analysis import Analysis
from genewire.data.dataset import Dataset
from genewire.data.overview import overview
from genewire.data.prepare.samples import sample_table
from genewire.data.timeline import Timeline, timeline_of
from genewire.errors import DataError, OptionError
from genewire_backend.dependencies import StoreDep
from genewire_backend.presenting import as_table, shortened
from genewire_backend.schemas.planning import AnalysisIn, Planned, Preview, Series, Times

router = APIRouter()


@router.post("/datasets/{id}/preview")
def preview(id: str, request: AnalysisIn, store: StoreDep) -> Preview:
    """What a run with these settings would analyse, and how long it would take."""
    dataset, planned, problem = None, None, None
    try:
        dataset = store.datasets.load(id, request.options)
        analysis = store.datasets.plan(id, request.method, request.options)
        planned = _planned(analysis, dataset, store.workers.count() or 1)
    except (DataError, OptionError) as refusal:
        problem = str(refusal)
    dataset = dataset or store.datasets.load(id, {})
    corner = pd.DataFrame(dataset.values[:6, :8], columns=dataset.samples[:8])
    corner.insert(0, "", dataset.genes[:6], allow_duplicates=True)
    sheet, included, _ = sample_table(dataset)
    return Preview(
        **{key: value for key, value in dataset.summary().items() if not key.startswith("sheet")},
        swappable=dataset.swappable,
        sheets=dataset.sheets,
        sheet=dataset.sheet,
        corner=as_table(corner),
        sample_sheet=sheet.to_dict("list"),
        sample_included=included,
        companions={
            kind: len(next(iter(given.values())) if isinstance(given, dict) else given)
            for kind, given in vars(dataset.companions).items()
            if given is not None
        },
        planned=planned,
        problem=problem,
    )


def _planned(analysis: Analysis, dataset: Dataset, cores: int) -> Planned:
    return Planned(
        method=analysis.record.method,
        reason=analysis.record.reason,
        times=_times(timeline) if (timeline := timeline_of(analysis.data)) else None,
        genes=analysis.data.values.shape[0],
        samples=analysis.data.values.shape[1],
        seconds=analysis.seconds(cores),
        plan=analysis.record.plan,
        options=analysis.record.options,
        findings=shortened(analysis.record.findings),
        overview=overview(analysis.data, dataset.samples),
    )


def _times(timeline: Timeline) -> Times:
    series = [
        Series(
            name=name,
            times=timeline.times[span].tolist(),
            replicates=timeline.replicates[span].tolist(),
        )
        for name, span in zip(timeline.names, timeline.spans, strict=True)
    ]
    return Times(series=series, unit=timeline.unit, untimed=int((timeline.point < 0).sum()))
