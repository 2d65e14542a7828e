"""Making a data directory ready, before any process that uses it starts."""

import secrets
from pathlib import Path

from genewire.settings import Settings
from genewire.store import Store
from genewire.store.database import migrate


def set_up(settings: Settings) -> Store:
    store = Store(settings)
    migrate(store.engine)
    # The first message creates the embedded broker's tables, which workers would race to do.
    store.queue.wake()
    return store


def lasting_token(data_dir: Path) -> str:
    path = data_dir / "token"
    path.touch(mode=0o600)
    if not path.read_text().strip():
        path.write_text(secrets.token_urlsafe(32))
    return path.read_text().strip()
