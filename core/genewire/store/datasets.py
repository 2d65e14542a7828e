"""Uploaded data sets. The file is kept as it came, beside the matrix that was read from it."""

import shutil
import time
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Engine, select

from genewire.analysis import Analysis, plan_analysis
from genewire.archive import read_archive, whole_file, write_archive
from genewire.data.dataset import Companions, Dataset
from genewire.data.findings import Finding
from genewire.data.prepare import prepare
from genewire.data.prepare.options import PrepareOptions
from genewire.data.prepared import Prepared
from genewire.data.readers import read_file
from genewire.data.reading import ReadOptions, complete
from genewire.errors import NotFoundError
from genewire.store.companions import (
    CompanionKind,
    Upload,
    keep_companions,
    kept_companions,
    read_companions,
)
from genewire.store.database import new_id
from genewire.store.tables import datasets

_LISTED = [column for column in datasets.c if column.name != "companions"]


class StoredDataset(BaseModel):
    id: str
    name: str
    credit: str | None
    created: float
    summary: dict[str, Any]
    reading: dict[str, Any]
    revision: int


class Datasets:
    def __init__(self, engine: Engine, folder: Path) -> None:
        self._engine, self._folder = engine, folder
        # The data page asks again at every change of a setting, and Run asks once more.
        self._table = lru_cache(2)(self._load_table)
        self._dataset = lru_cache(2)(self._load_dataset)
        self._prepared = lru_cache(4)(self._prepare)

    def add(
        self,
        file: Upload,
        companions: Mapping[CompanionKind, Upload],
        reading: ReadOptions,
        title: str | None = None,
        credit: str | None = None,
    ) -> StoredDataset:
        """Store a data set if it can be analysed. A refusal leaves nothing behind."""
        dataset_id, beside = new_id(), Companions(**read_companions(companions))
        folder = self._folder / dataset_id
        folder.mkdir(parents=True)
        try:
            with whole_file(folder / "upload") as target:
                shutil.copyfileobj(file.content, target, 1 << 20)
            table = read_file(folder / "upload", file.name, reading.sheet)
            dataset = complete(table, beside, reading.orientation)
            prepare(dataset, PrepareOptions.parse({}))
            about = {part.name: getattr(table, part.name) for part in fields(table)[1:-1]}
            with whole_file(folder / "table.npz") as target:
                write_archive(target, about, values=table.values)
            row = {
                "id": dataset_id,
                "name": title or file.name,
                "credit": credit,
                "created": time.time(),
                "summary": dataset.summary(),
                "reading": reading.model_dump(),
                "revision": 0,
            }
            with self._engine.begin() as connection:
                connection.execute(
                    datasets.insert().values(**row, companions=keep_companions(beside, folder))
                )
        except BaseException:
            shutil.rmtree(folder)
            raise
        return StoredDataset.model_validate(row)

    def all(self) -> list[StoredDataset]:
        with self._engine.connect() as connection:
            rows = connection.execute(select(*_LISTED).order_by(datasets.c.created.desc()))
            return [StoredDataset.model_validate(row) for row in rows.mappings()]

    def get(self, dataset_id: str) -> StoredDataset:
        with self._engine.connect() as connection:
            row = (
                connection.execute(select(*_LISTED).where(datasets.c.id == dataset_id))
                .mappings()
                .first()
            )
        if row is None:
            raise NotFoundError("There is no such data set. It may have been deleted.")
        return StoredDataset.model_validate(row)

    def load(self, dataset_id: str, options: Mapping[str, Any]) -> Dataset:
        """The data set, read as `options` say, or else as it was at upload."""
        stored = self.get(dataset_id)
        given = {key: value for key, value in options.items() if value is not None}
        return self._dataset(dataset_id, stored.revision, ReadOptions.parse(stored.reading | given))

    def plan(self, dataset_id: str, method: str, options: Mapping[str, Any]) -> Analysis:
        def prepared(dataset: Dataset, settings: PrepareOptions, wanted: list[str]) -> Prepared:
            return self._prepared(dataset, settings.model_dump_json(), tuple(wanted))

        dataset = self.load(dataset_id, options)
        analysis = plan_analysis(dataset, method, options, prepared)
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
        changes = read_companions(uploads) | ({remove: None} if remove else {})
        beside = replace(current.companions, **changes)
        reading = ReadOptions.parse(stored.reading)
        dataset = complete(self._table(dataset_id, reading.sheet), beside, reading.orientation)
        prepare(dataset, PrepareOptions.parse({}))
        change = datasets.update().where(datasets.c.id == dataset_id)
        with self._engine.begin() as connection:
            connection.execute(
                change.values(
                    companions=keep_companions(beside, self._folder / dataset_id),
                    summary=dataset.summary(),
                    revision=datasets.c.revision + 1,
                )
            )
        return self.get(dataset_id)

    def delete(self, dataset_id: str) -> None:
        self.get(dataset_id)
        with self._engine.begin() as connection:
            connection.execute(datasets.delete().where(datasets.c.id == dataset_id))
        shutil.rmtree(self._folder / dataset_id, ignore_errors=True)

    def _load_table(self, dataset_id: str, sheet: str | None) -> Dataset:
        about, arrays = read_archive(self._folder / dataset_id / "table.npz")
        if sheet not in {None, about["sheet"]}:
            return read_file(self._folder / dataset_id / "upload", about["name"], sheet)
        about["findings"] = [Finding.model_validate(finding) for finding in about["findings"]]
        return Dataset(arrays["values"], **about)

    def _load_dataset(self, dataset_id: str, revision: int, reading: ReadOptions) -> Dataset:
        with self._engine.connect() as connection:
            beside = connection.scalar(
                select(datasets.c.companions).where(datasets.c.id == dataset_id)
            )
        return complete(
            self._table(dataset_id, reading.sheet),
            kept_companions(beside, self._folder / dataset_id),
            reading.orientation,
        )

    @staticmethod
    def _prepare(dataset: Dataset, settings: str, wanted: tuple[str, ...]) -> Prepared:
        return prepare(dataset, PrepareOptions.model_validate_json(settings), wanted)
