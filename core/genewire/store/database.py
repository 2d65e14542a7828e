"""Connecting, and bringing the tables up to date."""

import secrets
import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

from genewire.errors import StateError
from genewire.settings import Settings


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
        ):
            connection.execute(f"PRAGMA {pragma}")


def connect(settings: Settings) -> Engine:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    embedded = URL.create("sqlite", database=str(settings.data_dir / "genewire.sqlite"))
    return create_engine(settings.database_url or embedded, max_overflow=50)


def migrate(engine: Engine) -> None:
    from alembic import command, config, util

    settings = config.Config()
    settings.set_main_option(
        "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
    )
    with engine.begin() as connection:
        settings.attributes["connection"] = connection
        try:
            command.upgrade(settings, "head")
        except util.CommandError:
            raise StateError(
                "The data directory was written by a newer genewire. Upgrade to open it."
            ) from None
