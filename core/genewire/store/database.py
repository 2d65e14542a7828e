"""Connecting, and bringing the tables up to date."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, InterfaceError, OperationalError

from genewire.errors import OptionError, StateError
from genewire.settings import Settings

EMBEDDED = "genewire.sqlite"
UNAVAILABLE = (OperationalError, InterfaceError)
"""What is raised while the database restarts, cannot be reached, or has no room."""
EXTRA_NEEDED = 'Install its client with: pip install ".[server]" in genewire\'s folder.'
_POSTGRES_LOCK = int.from_bytes(b"genewire")


def new_id() -> str:
    return secrets.token_hex(8)


@event.listens_for(Engine, "connect")
def _tune_sqlite(connection: Any, record: Any) -> None:
    """Applies to the embedded broker too, whose engine is Celery's own."""
    if isinstance(connection, sqlite3.Connection):
        for pragma in (
            "busy_timeout=30000",
            "journal_mode=WAL",
            "synchronous=NORMAL",
            "foreign_keys=ON",
            "wal_autocheckpoint=250",
        ):
            connection.execute(f"PRAGMA {pragma}")


def embedded(path: Path) -> Engine:
    url = URL.create("sqlite", database=str(path))
    return create_engine(url, pool_size=10, max_overflow=50, hide_parameters=True)


def connect(settings: Settings) -> Engine:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not settings.database_url:
        return embedded(settings.data_dir / EMBEDDED)
    try:
        url = make_url(settings.database_url)
        if url.get_backend_name() == "sqlite":
            return embedded(Path(url.database or ""))
        # Without the timeouts, a host that vanishes would block its clients for many minutes.
        return create_engine(
            url.set(drivername="postgresql") if url.drivername == "postgres" else url,
            pool_size=10,
            max_overflow=10,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"connect_timeout": 5, "tcp_user_timeout": 15_000},
        )
    except (ArgumentError, ValueError):
        raise OptionError(
            "GENEWIRE_DATABASE_URL cannot be read. Write it like "
            "postgresql://USER:PASSWORD@HOST/DATABASE."
        ) from None
    except ImportError:
        raise OptionError(f"GENEWIRE_DATABASE_URL names PostgreSQL. {EXTRA_NEEDED}") from None


@contextmanager
def exclusive(engine: Engine) -> Iterator[Connection]:
    """A transaction that no other of its kind overlaps, and that may change the schema too."""
    with engine.begin() as connection:
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE"
            if engine.name == "sqlite"
            else f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})"
        )
        yield connection


def migrate(engine: Engine) -> None:
    from alembic import command, config, util

    settings = config.Config()
    settings.set_main_option(
        "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
    )
    with exclusive(engine) as connection:
        settings.attributes["connection"] = connection
        try:
            command.upgrade(settings, "head")
        except util.CommandError:
            raise StateError(
                "The data was written by a newer genewire. Upgrade to open it."
            ) from None
