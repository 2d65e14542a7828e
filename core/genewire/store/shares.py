"""Share links. A link's id is its secret."""

import logging
import secrets
import time
from typing import Any

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Engine, select

from genewire.errors import NotFoundError
from genewire.store.database import exclusive
from genewire.store.quotas import Quotas, row_bytes
from genewire.store.scope import Scoped
from genewire.store.tables import jobs, shares

log = logging.getLogger(__name__)


class Share(BaseModel):
    id: str
    job: str
    view: dict[str, Any] = {}
    with_values: bool
    created: float
    expires: float | None


class Shares(Scoped):
    """An expired link is nowhere to be found, like a revoked one."""

    def __init__(self, engine: Engine, quotas: Quotas) -> None:
        self._engine, self._quotas = engine, quotas

    def add(
        self, job_id: str, view: dict[str, Any], *, with_values: bool, seconds: float | None = None
    ) -> Share:
        now = time.time()
        share = Share(
            id=secrets.token_urlsafe(24),
            job=job_id,
            view=view,
            with_values=with_values,
            created=now,
            expires=None if seconds is None else now + seconds,
        )
        size = row_bytes(view)
        with exclusive(self._engine) as connection:
            member = connection.scalar(
                select(jobs.c.member).where(jobs.c.id == job_id, self._visible(jobs))
            )
            if member is None:
                raise NotFoundError("There is no such run. It may have been deleted.")
            self._quotas.check(connection, member, more_bytes=size)
            connection.execute(shares.insert().values(**share.model_dump(), row_bytes=size))
        log.info("link made", extra={"job": job_id, "with_values": with_values})
        return share

    def get(self, share_id: str, *, with_view: bool = False) -> Share:
        """The view holds every gene's position, so it is read only when wanted."""
        for share in self._where(shares.c.id == share_id, with_view=with_view):
            return share
        raise NotFoundError(
            "This link does not exist, has expired, or was revoked. Ask its sender for a new one."
        )

    def all(self, job_id: str | None = None) -> list[Share]:
        return self._where(*[shares.c.job == job_id] * bool(job_id), with_view=False)

    def revoke(self, share_id: str) -> None:
        share = self.get(share_id)
        with self._engine.begin() as connection:
            connection.execute(shares.delete().where(shares.c.id == share_id))
        log.info("link revoked", extra={"job": share.job})

    def drop_expired(self) -> None:
        with self._engine.begin() as connection:
            connection.execute(shares.delete().where(shares.c.expires <= time.time()))

    def _where(self, *conditions: ColumnElement[bool], with_view: bool) -> list[Share]:
        live = shares.c.expires.is_(None) | (shares.c.expires > time.time())
        query = (
            select(*(column for column in shares.c if with_view or column.name != "view"))
            .join(jobs)
            .where(live, self._visible(jobs), *conditions)
            .order_by(shares.c.created.desc())
        )
        with self._engine.connect() as connection:
            return [Share.model_validate(row) for row in connection.execute(query).mappings()]
