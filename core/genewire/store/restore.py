"""Adding a backup's content to a server. What the server already has stays as it is."""

import re
import secrets
import shutil
import tempfile
import zlib
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from sqlalchemy import Connection, Table, select
from sqlalchemy.exc import DatabaseError

from genewire.archive import whole_file
from genewire.errors import DataError
from genewire.store import Store
from genewire.store.backup import SAVED, Row, read_rows
from genewire.store.database import EMBEDDED, embedded, exclusive, migrate
from genewire.store.jobs import enqueue
from genewire.store.tables import ACTIVE, OWNER, datasets, jobs, members, shares

_ID = re.compile("[0-9a-f]{16}")
_FILE = re.compile(rf"((?:datasets|jobs)/{_ID.pattern})(/\w[\w.-]*)+", re.ASCII)


class Restored(NamedTuple):
    datasets: int
    runs: int
    links_left_out: int
    members_to_renew: list[str]


def restore_backup(store: Store, path: Path, member: str | None = None) -> Restored:
    """All goes to `member`, if one is given."""
    try:
        with ZipFile(path) as archive:
            saved = _read_tables(archive)
            keys = {row["key"] for row in saved[members]}
            rows = _missing(store, saved, member)
            folders = {
                f"{table.name}/{row['id']}" for table in (datasets, jobs) for row in rows[table]
            }
            # A directory that has moved to another database still has its files.
            root = store.settings.data_dir
            with ExitStack() as stack:
                for table in (datasets, jobs):
                    ids = (row["id"] for row in rows[table])
                    new = [key for key in ids if not (root / table.name / key).exists()]
                    stack.enter_context(store.folders.changing(table, *new))
                _extract(archive, folders, root)
                with exclusive(store.engine) as connection:
                    _insert(store, connection, rows)
    except (BadZipFile, zlib.error) as error:
        raise DataError(
            f"{path} is damaged, or is not a backup ({error}). Nothing was restored. Make one "
            'with "genewire backup".'
        ) from None
    store.queue.wake()
    runs = {row["id"] for row in rows[jobs]}
    return Restored(
        len(rows[datasets]),
        len(runs),
        sum(row["job"] in runs for row in saved[shares]) - len(rows[shares]),
        [row["name"] for row in rows[members] if row["key"] not in keys],
    )


def _read_tables(archive: ZipFile) -> dict[Table, list[Row]]:
    if EMBEDDED not in archive.namelist():
        raise BadZipFile("it has no tables")
    with tempfile.TemporaryDirectory() as folder:
        engine = embedded(Path(archive.extract(EMBEDDED, folder)))
        try:
            migrate(engine)
            rows = {table: read_rows(engine, table) for table in SAVED}
        except DatabaseError:
            raise BadZipFile("its tables cannot be read") from None
        finally:
            engine.dispose()
    if not all(_ID.fullmatch(row["id"]) for row in rows[datasets] + rows[jobs]):
        raise BadZipFile("its tables hold an impossible id")
    return rows


def _missing(
    store: Store, saved: dict[Table, list[Row]], member: str | None
) -> dict[Table, list[Row]]:
    with store.engine.connect() as connection:
        present = {table: set(connection.scalars(select(table.c.id))) for table in SAVED}
    rows = {table: [r for r in saved[table] if r["id"] not in present[table]] for table in SAVED}
    in_use = any(present.values())
    known = {OWNER} | {row["id"] for row in saved[members]}
    for row in rows[datasets]:
        row["member"] = member or (row["member"] if row["member"] in known else OWNER)
    holders = {stored.id: stored.member for stored in store.datasets.all()}
    holders |= {row["id"]: row["member"] for row in rows[datasets]}
    for row in rows[jobs]:
        row["member"] = holders[row["dataset"]]
    if in_use or member:
        # A member who was removed, or a link that was revoked, must not come back to life.
        rows[shares] = []
        rows[members] = [row for row in rows[members] if row["id"] in holders.values()]
        taken = {other.name.casefold() for other in store.members.all()}
        for row in rows[members]:
            row["key"] = secrets.token_hex(32)
            row["name"] += f" ({row['id'][:4]})" * (row["name"].casefold() in taken)
    return rows


def _extract(archive: ZipFile, folders: set[str], root: Path) -> None:
    for name in archive.namelist():
        if (found := _FILE.fullmatch(name)) and found[1] in folders:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(name) as source, whole_file(root / name) as target:
                shutil.copyfileobj(source, target, 1 << 20)


def _insert(store: Store, connection: Connection, rows: dict[Table, list[Row]]) -> None:
    for table in SAVED:
        for row in rows[table]:
            if row.get("state") in ACTIVE:
                enqueue(connection, store.results.read_analysis(row["id"]), row)
            else:
                connection.execute(table.insert(), row)
