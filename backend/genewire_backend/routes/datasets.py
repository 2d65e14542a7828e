from contextlib import ExitStack
from typing import Annotated, Any

from fastapi import APIRouter, Form, UploadFile

from genewire.data.dataset import Orientation
from genewire.data.reading import ReadOptions
from genewire.examples import find_example
from genewire.store.companions import CompanionKind, Upload
from genewire.store.datasets import StoredDataset
from genewire_backend.companions import CompanionsDep
from genewire_backend.dependencies import StoreDep, as_upload
from genewire_backend.schemas.datasets import DatasetChange, DatasetOut

router = APIRouter()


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


@router.patch("/datasets/{id}")
def describe_dataset(id: str, change: DatasetChange, store: StoreDep) -> DatasetOut:
    """Rename or annotate a data set. What is left out stays as it is."""
    return _out(store.datasets.describe(id, **change.model_dump(exclude_none=True)))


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
