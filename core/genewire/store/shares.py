"""Share links. A link's id is its secret."""

import secrets
import time
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Engine, select

from genewire.errors import NotFoundError
from genewire.store.tables import shares


class Share(BaseModel):
    id: str
    job: str
    view: dict[str, Any]
    with_values: bool
    created: float


class Shares:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, job_id: str, view: dict[str, Any], *, with_values: bool) -> Share:
        secret = secrets.token_urlsafe(24)
        share = Share(
            id=secret, job=job_id, view=view, with_values=with_values, created=time.time()
        )
        with self._engine.begin() as connection:
            connection.execute(shares.insert().values(share.model_dump()))
        return share

    def get(self, share_id: str) -> Share:
        with self._engine.connect() as connection:
            row = (
                connection.execute(select(shares).where(shares.c.id == share_id)).mappings().first()
            )
        if row is None:
            raise NotFoundError(
                "This link does not exist, or was revoked. Ask its sender for a new one."
            )
        return Share.model_validate(row)

    def of_job(self, job_id: str) -> list[Share]:
        query = select(shares).where(shares.c.job == job_id).order_by(shares.c.created.desc())
        with self._engine.connect() as connection:
            return [Share.model_validate(row) for row in connection.execute(query).mappings()]

    def revoke(self, share_id: str) -> None:
        self.get(share_id)
        with self._engine.begin() as connection:
            connection.execute(shares.delete().where(shares.c.id == share_id))
