"""Writing a backup: a zip of the data directory's files, with the tables as a SQLite file.

So any release can read it through the migrations, whichever database it came from. A run that has
not ended is saved with its input alone, and starts again when it is restored.
"""

import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from sqlalchemy import Engine, Table, select

from genewire.archive import whole_file
from genewire.errors import StateError
from genewire.store import Store
from genewire.store.database import EMBEDDED, embedded, migrate
from genewire.store.tables import ACTIVE, datasets, jobs, members, shares

Row = dict[str, Any]
SAVED = (members, datasets, jobs, shares)


def read_rows(engine: Engine, table: Table, *conditions: Any) -> list[Row]:
    with engine.connect() as connection:
        return [
            dict(row) for row in connection.execute(select(table).where(*conditions)).mappings()
        ]


def write_backup(store: Store, path: Path) -> tuple[int, int]:
    """Returns the numbers of data sets and of runs."""
    with whole_file(path) as file, ZipFile(file, "w") as archive:
        os.fchmod(file.fileno(), 0o600)
        # Rows are read before those that they refer to, so none refers to one added later.
        rows = {table: read_rows(store.engine, table) for table in reversed(SAVED)}
        for table in (datasets, jobs):
            saved = (_save_files(store, archive, table, row) for row in rows[table])
            rows[table] = list(filter(None, saved))
        rows[jobs] = _referring(rows[jobs], "dataset", rows[datasets])
        rows[shares] = _referring(rows[shares], "job", rows[jobs])
        with tempfile.TemporaryDirectory() as folder:
            _write_tables(Path(folder, EMBEDDED), rows)
            archive.write(Path(folder, EMBEDDED), EMBEDDED)
    return len(rows[datasets]), len(rows[jobs])


def _referring(rows: list[Row], column: str, targets: Iterable[Row]) -> list[Row]:
    known = {target["id"] for target in targets}
    return [row for row in rows if row[column] in known]


def _save_files(store: Store, archive: ZipFile, table: Table, row: Row) -> Row | None:
    """Returns the row that goes with the files saved, or None if it was deleted meanwhile."""
    root = store.settings.data_dir
    while True:
        with ExitStack() as stack:
            # Once open, a file can be read to its end, whatever the server does to its name.
            try:
                paths = _files(root / table.name / row["id"], row.get("state"))
                files, lost = [stack.enter_context(path.open("rb")) for path in paths], None
            except FileNotFoundError as error:
                lost = error.filename
            latest = next(iter(read_rows(store.engine, table, table.c.id == row["id"])), None)
            if latest is None:
                return None
            if any(latest.get(key) != row.get(key) for key in ("state", "revision")):
                row = latest
                continue
            if lost:
                raise StateError(
                    f"{lost} is missing, so the backup would not be whole. Put the file back, or "
                    f"delete {row['id']} in the application."
                )
            for path, file in zip(paths, files, strict=True):
                name = path.relative_to(root).as_posix()
                with archive.open(name, "w", force_zip64=True) as target:
                    shutil.copyfileobj(file, target, 1 << 20)
            return latest


def _files(folder: Path, state: str | None) -> list[Path]:
    if state is None:
        found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".part")
        return sorted({folder / "table.npz", *found})
    if state in ACTIVE:
        return [folder / "work/input.npz"]
    return [folder / "result.npz"] if state == "done" else []


def _write_tables(path: Path, rows: dict[Table, list[Row]]) -> None:
    engine = embedded(path)
    migrate(engine)
    with engine.begin() as connection:
        for table in SAVED:
            if rows[table]:
                connection.execute(table.insert(), rows[table])
    engine.dispose()
