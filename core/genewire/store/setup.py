"""Making a data directory ready, before any process that uses it starts."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import select

from genewire.errors import StateError
from genewire.settings import Settings
from genewire.store import Store
from genewire.store.database import UNAVAILABLE, exclusive, migrate
from genewire.store.tables import datasets

_ELSEWHERE = "tables-elsewhere"


def set_up(settings: Settings, patience: float = 0) -> Store:
    """`patience` is the seconds to wait for a database that is still starting."""
    if not settings.database_url and has_tables_elsewhere(settings.data_dir):
        raise StateError(
            f"The tables for {settings.data_dir} are elsewhere. Set GENEWIRE_DATABASE_URL as for "
            f"the server. To use SQLite there instead, delete {settings.data_dir / _ELSEWHERE}."
        )
    store = Store(settings)
    _wait_for_database(store, patience)
    migrate(store.engine)
    _check_same_server(store)
    if not settings.broker_url:
        # The first message creates the embedded broker's tables, which workers would race to do.
        with exclusive(store.engine):
            store.queue.wake()
    store.disk.keep_reserve()
    return store


def _wait_for_database(store: Store, patience: float) -> None:
    deadline, said = time.monotonic() + patience, False
    while True:
        try:
            return store.engine.connect().close()
        except UNAVAILABLE as error:
            cause = str(error.orig).partition("\n")[0]
            problem = f"The database at {store.engine.url} cannot be opened: {cause}."
            if time.monotonic() > deadline:
                raise StateError(f"{problem} Start it, or correct GENEWIRE_DATABASE_URL.") from None
            if not said:
                print(f"{problem} Trying for {patience:g} s.", file=sys.stderr, flush=True)
            said = True
            time.sleep(0.25)


def _check_same_server(store: Store) -> None:
    """A worker without the server's files would fail every run that it took."""
    with store.engine.connect() as connection:
        known = connection.scalars(select(datasets.c.id).limit(20)).all()
    folder = store.settings.data_dir
    if (
        store.settings.database_url
        and known
        and not any((folder / "datasets" / key).is_dir() for key in known)
    ):
        raise StateError(
            f"The database lists data sets whose files are not in {folder}. Mount the server's "
            "data volume there, or name it with --data-dir."
        )


def has_tables_elsewhere(data_dir: Path) -> bool:
    return (data_dir / _ELSEWHERE).exists()


def note_where_tables_are(settings: Settings) -> None:
    """Or a command that lacks the database's address would quietly use empty or stale tables."""
    if settings.database_url:
        (settings.data_dir / _ELSEWHERE).touch()


def wait_for_servers_directory(settings: Settings, patience: float) -> None:
    """A server with no data set yet has no other file by which a worker could know it."""
    deadline, said = time.monotonic() + patience, False
    while settings.database_url and not has_tables_elsewhere(settings.data_dir):
        problem = (
            f"No server with this database has used {settings.data_dir}. Start it, mount its data "
            "volume there, or name that with --data-dir."
        )
        if time.monotonic() > deadline:
            raise StateError(problem)
        if not said:
            print(f"{problem} Trying for {patience:g} s.", file=sys.stderr, flush=True)
        said = True
        time.sleep(0.25)


def keep_address(data_dir: Path, address: str) -> None:
    """Commands that print a link learn from this file where the server was last reached."""
    with suppress(OSError):
        (data_dir / "address").write_text(address)


def known_address(settings: Settings) -> str:
    with suppress(FileNotFoundError):
        return settings.public_url or (settings.data_dir / "address").read_text()
    return f"http://127.0.0.1:{settings.port}"
