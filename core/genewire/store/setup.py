"""Making a data directory ready, before any process that uses it starts."""

import secrets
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


def set_up(settings: Settings, patience: float = 0) -> Store:
    """`patience` is the seconds to wait for a database that is still starting."""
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


def lasting_token(data_dir: Path) -> str:
    path = data_dir / "token"
    path.touch(mode=0o600)
    if not path.read_text().strip():
        path.write_text(secrets.token_urlsafe(32))
    return path.read_text().strip()


def keep_address(data_dir: Path, address: str) -> None:
    """Commands that print a link learn from this file where the server was last reached."""
    with suppress(OSError):
        (data_dir / "address").write_text(address)


def known_address(settings: Settings) -> str:
    with suppress(FileNotFoundError):
        return settings.public_url or (settings.data_dir / "address").read_text()
    return f"http://127.0.0.1:{settings.port}"
