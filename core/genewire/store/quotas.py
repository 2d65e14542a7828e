"""What a member may queue and keep. The owner has no limit."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, Engine, func, select

from genewire.errors import BusyError, LimitError, NotFoundError, count, size
from genewire.settings import Settings
from genewire.store.disk import Disk, folder_bytes
from genewire.store.tables import ACTIVE, OWNER, datasets, jobs, members, shares


class Usage(NamedTuple):
    active_jobs: int
    stored_bytes: int
    max_jobs: int | None
    max_bytes: int | None


def row_bytes(content: object) -> int:
    """What a row takes that holds this as JSON. Even an empty one has its keys and indexes."""
    return len(json.dumps(content)) + 200


class Quotas:
    def __init__(self, engine: Engine, settings: Settings, disk: Disk) -> None:
        self._engine, self._settings, self._disk = engine, settings, disk

    def usage(self, member: str) -> Usage:
        with self._engine.connect() as connection:
            return self._usage(connection, member)

    def check(
        self, connection: Connection, member: str, *, more_bytes: int, more_jobs: int = 0
    ) -> None:
        """Binding in an exclusive transaction; elsewhere, a way to refuse before the work."""
        self._disk.check_room()
        if member == OWNER:
            return
        active, stored, max_jobs, max_bytes = self._usage(connection, member)
        if more_jobs and active + more_jobs > (max_jobs or 0):
            raise BusyError(
                f"You have {count(active, 'run')} queued or running, and your limit is {max_jobs}. "
                "Wait for one to end, cancel one, or ask the server's owner for a higher limit."
            )
        if stored + more_bytes > (max_bytes or 0):
            raise LimitError(
                f"This needs {size(more_bytes)} or more, and you use {size(stored)} of your "
                f"{size(max_bytes or 0)} of storage. Delete data sets or runs, revoke share "
                "links, or ask the server's owner for a higher limit."
            )

    def _usage(self, connection: Connection, member: str) -> Usage:
        stored = sum(
            folder_bytes(self._settings.data_dir / table.name / key)
            for table in (datasets, jobs)
            for key in connection.scalars(select(table.c.id).where(table.c.member == member)).all()
        )
        for in_rows in (
            select(func.sum(datasets.c.row_bytes)).where(datasets.c.member == member),
            select(func.sum(shares.c.row_bytes)).join(jobs).where(jobs.c.member == member),
        ):
            stored += int(connection.scalar(in_rows) or 0)
        active = connection.execute(
            select(func.count()).where(jobs.c.member == member, jobs.c.state.in_(ACTIVE))
        ).scalar_one()
        if member == OWNER:
            return Usage(active, stored, None, None)
        own = connection.execute(select(members).where(members.c.id == member)).first()
        if own is None:
            raise NotFoundError("There is no such member. They may have been removed.")
        return Usage(
            active,
            stored,
            self._settings.member_jobs if own.max_jobs is None else own.max_jobs,
            self._settings.member_storage if own.max_bytes is None else own.max_bytes,
        )
