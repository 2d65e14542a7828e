"""Uploaded data sets. The file is kept as it came, beside the matrix that was read from it."""

import logging
import os
import shutil
import time
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Engine, select

from genewire.analysis import Analysis, plan_analysis
from genewire.archive import read_archive, whole_file, write_archive
from genewire.data.dataset import Companions, Dataset
from genewire.data.findings import Finding
from genewire.data.prepare import prepare
from genewire.data.prepare.options import PrepareOptions
from genewire.data.prepared import Prepared
from genewire.data.readers import read_file
from genewire.data.reading import ReadOptions, complete
from genewire.errors import NotFoundError, StateError
from genewire.store.companions import (
    CompanionKind,
    Upload,
    keep_companions,
    kept_companions,
    read_companions,
)
from genewire.store.database import exclusive, new_id
from genewire.store.disk import folder_bytes
from genewire.store.folders import Folders
from genewire.store.quotas import Quotas, row_bytes
from genewire.store.recent import Recent
from genewire.store.scope import Scoped
from genewire.store.tables import OWNER, datasets

log = logging.getLogger(__name__)
_LISTED = [column for column in datasets.c if column.name != "companions"]


class StoredDataset(BaseModel):
    id: str
    member: str
    name: str
    note: str
    credit: str | None
    created: float
    summary: dict[str, Any]
    reading: dict[str, Any]
    revision: int


class Datasets(Scoped):
    def __init__(self, engine: Engine, folder: Path, quotas: Quotas, folders: Folders) -> None:
        self._engine, self._folder, self._quotas = engine, folder, quotas
        self._folders = folders
        # The data page asks again at every change of a setting, and Run asks once more.
        self._tables, self._datasets = Recent[Dataset](2), Recent[Dataset](2)
        self._prepared = Recent[Prepared](4)

    def add(
        self,
        file: Upload,
        companions: Mapping[CompanionKind, Upload],
        reading: ReadOptions,
        title: str | None = None,
        credit: str | None = None,
    ) -> StoredDataset:
        """Store a data set if it can be analysed. A refusal leaves nothing behind."""
        member = OWNER if self.member is None else self.member
        with self._engine.connect() as connection:
            self._quotas.check(connection, member, more_bytes=_bytes(file, *companions.values()))
        dataset_id, beside = new_id(), Companions(**read_companions(companions))
        folder = self._folder / dataset_id
        with self._folders.changing(datasets, dataset_id):
            folder.mkdir(parents=True)
            with whole_file(folder / "upload") as target:
                shutil.copyfileobj(file.content, target, 1 << 20)
            table = read_file(folder / "upload", file.name, reading.sheet)
            dataset = complete(table, beside, reading.orientation)
            self._prepare(dataset, PrepareOptions.parse({}), [])
            about = {part.name: getattr(table, part.name) for part in fields(table)[1:-1]}
            with whole_file(folder / "table.npz") as target:
                write_archive(target, about, values=table.values)
            row = {
                "id": dataset_id,
                "member": member,
                "note": "",
                "name": title or file.name,
                "credit": credit,
                "created": time.time(),
                "summary": dataset.summary(),
                "reading": reading.model_dump(),
                "revision": 0,
            }
            kept = keep_companions(beside, folder)
            size = row_bytes(kept)
            with exclusive(self._engine) as connection:
                self._quotas.check(connection, member, more_bytes=folder_bytes(folder) + size)
                connection.execute(datasets.insert().values(**row, companions=kept, row_bytes=size))
        self._tables.get((dataset_id, reading.sheet), lambda: table)
        self._datasets.get((dataset_id, 0, reading), lambda: dataset)
        log.info("data set added", extra={"dataset": dataset_id, "member": member})
        return self.get(dataset_id)

    def all(self) -> list[StoredDataset]:
        return self._where()

    def get(self, dataset_id: str) -> StoredDataset:
        for stored in self._where(datasets.c.id == dataset_id):
            return stored
        raise NotFoundError("There is no such data set. It may have been deleted.")

    def describe(self, dataset_id: str, **texts: str) -> StoredDataset:
        """Change the `name` or the `note`."""
        self.get(dataset_id)
        if texts:
            with self._engine.begin() as connection:
                change = datasets.update().where(datasets.c.id == dataset_id)
                connection.execute(change.values(texts))
        return self.get(dataset_id)

    def load(self, dataset_id: str, options: Mapping[str, Any]) -> Dataset:
        """The data set, read as `options` say, or else as it was at upload."""
        stored = self.get(dataset_id)
        given = {key: value for key, value in options.items() if value is not None}
        reading = ReadOptions.parse(stored.reading | given)
        return self._datasets.get(
            (dataset_id, stored.revision, reading), lambda: self._load_dataset(dataset_id, reading)
        )

    def plan(self, dataset_id: str, method: str, options: Mapping[str, Any]) -> Analysis:
        analysis = plan_analysis(self.load(dataset_id, options), method, options, self._prepare)
        named = analysis.record.model_copy(update={"dataset": self.get(dataset_id).name})
        return Analysis(analysis.data, named)

    def set_companions(
        self,
        dataset_id: str,
        uploads: Mapping[CompanionKind, Upload],
        remove: CompanionKind | None = None,
    ) -> StoredDataset:
        """Add, replace or remove companions. Existing runs keep those that they started with."""
        stored, current = self.get(dataset_id), self.load(dataset_id, {})
        if uploads:
            with self._engine.connect() as connection:
                self._quotas.check(connection, stored.member, more_bytes=_bytes(*uploads.values()))
        changes = read_companions(uploads) | ({remove: None} if remove else {})
        beside = replace(current.companions, **changes)
        reading = ReadOptions.parse(stored.reading)
        dataset = complete(self._table(dataset_id, reading.sheet), beside, reading.orientation)
        self._prepare(dataset, PrepareOptions.parse({}), [])
        unchanged = (datasets.c.id == dataset_id) & (datasets.c.revision == stored.revision)
        with self._folders.changing(datasets, dataset_id):
            kept = keep_companions(beside, self._folder / dataset_id)
            row = {
                "companions": kept,
                "row_bytes": row_bytes(kept),
                "summary": dataset.summary(),
                "revision": stored.revision + 1,
            }
            with self._engine.begin() as connection:
                if not connection.execute(datasets.update().where(unchanged).values(row)).rowcount:
                    raise StateError("The data set was changed meanwhile. Send the file again.")
        self._datasets.get((dataset_id, stored.revision + 1, reading), lambda: dataset)
        return self.get(dataset_id)

    def delete(self, dataset_id: str) -> None:
        self.get(dataset_id)
        with self._folders.changing(datasets, dataset_id), self._engine.begin() as connection:
            connection.execute(datasets.delete().where(datasets.c.id == dataset_id))
        log.info("data set deleted", extra={"dataset": dataset_id})

    def _where(self, *conditions: ColumnElement[bool]) -> list[StoredDataset]:
        query = select(*_LISTED).where(self._visible(datasets), *conditions)
        with self._engine.connect() as connection:
            rows = connection.execute(query.order_by(datasets.c.created.desc()))
            return [StoredDataset.model_validate(row) for row in rows.mappings()]

    def _table(self, dataset_id: str, sheet: str | None) -> Dataset:
        return self._tables.get((dataset_id, sheet), lambda: self._load_table(dataset_id, sheet))

    def _load_table(self, dataset_id: str, sheet: str | None) -> Dataset:
        about, arrays = read_archive(self._folder / dataset_id / "table.npz")
        if sheet not in {None, about["sheet"]}:
            return read_file(self._folder / dataset_id / "upload", about["name"], sheet)
        about["findings"] = [Finding.model_validate(finding) for finding in about["findings"]]
        return Dataset(arrays["values"], **about)

    def _load_dataset(self, dataset_id: str, reading: ReadOptions) -> Dataset:
        with self._engine.connect() as connection:
            beside = connection.scalar(
                select(datasets.c.companions).where(datasets.c.id == dataset_id)
            )
        return complete(
            self._table(dataset_id, reading.sheet),
            kept_companions(beside, self._folder / dataset_id),
            reading.orientation,
        )

    def _prepare(self, dataset: Dataset, settings: PrepareOptions, wanted: list[str]) -> Prepared:
        return self._prepared.get(
            (dataset, settings.model_dump_json(), tuple(wanted)),
            lambda: prepare(dataset, settings, wanted),
        )


def _bytes(*uploads: Upload) -> int:
    total = sum(upload.content.seek(0, os.SEEK_END) for upload in uploads)
    for upload in uploads:
        upload.content.seek(0)
    return total
