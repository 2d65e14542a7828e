from contextlib import ExitStack
from typing import Annotated, Any

import pandas as pd
from fastapi import APIRouter, Depends, Form, UploadFile

from genewire.analysis import Analysis
from genewire.data.dataset import Dataset, Orientation
from genewire.data.overview import overview
from genewire.data.prepare.samples import sample_table
from genewire.data.reading import ReadOptions
from genewire.errors import DataError, OptionError
from genewire.examples import find_example
from genewire.store.datasets import CompanionKind, StoredDataset, Upload
from genewire_backend.dependencies import StoreDep, as_upload
from genewire_backend.presenting import as_table, shortened
from genewire_backend.schemas import AnalysisIn, DatasetOut, Planned, Preview

router = APIRouter()


def _companions(
    samples: UploadFile | None = None,
    annotation: UploadFile | None = None,
    genes: UploadFile | None = None,
    regulators: UploadFile | None = None,
    genotypes: UploadFile | None = None,
    eqtl: UploadFile | None = None,
) -> dict[CompanionKind, Upload]:
    if genotypes or eqtl:
        raise OptionError("No method of this version uses genotypes or eQTLs. Leave them out.")
    files: dict[CompanionKind, UploadFile | None] = {
        "samples": samples,
        "annotation": annotation,
        "genes": genes,
        "regulators": regulators,
    }
    return {kind: as_upload(file) for kind, file in files.items() if file}


CompanionsDep = Annotated[dict[CompanionKind, Upload], Depends(_companions)]


def _out(stored: StoredDataset) -> DatasetOut:
    return DatasetOut.model_validate(stored.summary | stored.model_dump())


@router.post("/datasets")
def add_dataset(
    file: UploadFile,
    companions: CompanionsDep,
    store: StoreDep,
    sheet: Annotated[str | None, Form()] = None,
    orientation: Annotated[Orientation | None, Form()] = None,
) -> DatasetOut:
    """Store a matrix with its companions. One that cannot be analysed is refused whole."""
    return _out(
        store.datasets.add(
            as_upload(file), companions, ReadOptions(sheet=sheet, orientation=orientation)
        )
    )


@router.post("/examples/{key}")
def add_example(key: str, store: StoreDep) -> DatasetOut:
    example = find_example(key)
    with ExitStack() as stack:
        files: dict[Any, Upload] = {
            kind: Upload(path.name, stack.enter_context(path.open("rb")))
            for kind, path in example.files.items()
        }
        reading = ReadOptions.parse({})
        return _out(
            store.datasets.add(files.pop("file"), files, reading, example.title, example.credit)
        )


@router.get("/datasets")
def list_datasets(store: StoreDep) -> list[DatasetOut]:
    return [_out(stored) for stored in store.datasets.all()]


@router.get("/datasets/{id}")
def get_dataset(id: str, store: StoreDep) -> DatasetOut:
    return _out(store.datasets.get(id))


@router.delete("/datasets/{id}", status_code=204)
def delete_dataset(id: str, store: StoreDep) -> None:
    """Delete a data set, its runs and their share links."""
    store.delete_dataset(id)


@router.post("/datasets/{id}/companions")
def set_companions(id: str, companions: CompanionsDep, store: StoreDep) -> DatasetOut:
    return _out(store.datasets.set_companions(id, companions))


@router.delete("/datasets/{id}/companions/{kind}")
def remove_companion(id: str, kind: CompanionKind, store: StoreDep) -> DatasetOut:
    return _out(store.datasets.set_companions(id, {}, remove=kind))


@router.post("/datasets/{id}/preview")
def preview(id: str, request: AnalysisIn, store: StoreDep) -> Preview:
    """What a run with these settings would analyse, and how long it would take."""
    dataset, planned, problem = None, None, None
    try:
        dataset = store.datasets.load(id, request.options)
        analysis = store.datasets.plan(id, request.method, request.options)
        planned = _planned(analysis, dataset, store.chunks.count_workers() or 1)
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
        genes=analysis.data.values.shape[0],
        samples=analysis.data.values.shape[1],
        seconds=analysis.seconds(cores),
        plan=analysis.record.plan,
        options=analysis.record.options,
        findings=shortened(analysis.record.findings),
        overview=overview(analysis.data, dataset.samples),
    )
