"""The people who use a server. The owner has the server's own token, and no row here."""

import hashlib
import hmac
import logging
import secrets
import time

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Engine, select

from genewire.errors import NotFoundError, OptionError, StateError, some
from genewire.store.database import exclusive, new_id
from genewire.store.tables import OWNER, members

log = logging.getLogger(__name__)
_LONGEST_NAME = 100


class Member(BaseModel):
    id: str
    name: str
    created: float = 0
    max_jobs: int | None = None
    max_bytes: int | None = None
    """For either limit, None is the server's default."""


THE_OWNER = Member(id=OWNER, name=OWNER)


def session_of(token: str) -> str:
    """What a browser's cookie holds in place of the token."""
    return hmac.new(token.encode(), b"session", hashlib.sha512).hexdigest()[-64:]


def _key(session: str) -> str:
    """What is stored. Neither the token nor the cookie follows from it."""
    return hashlib.sha256(session.encode()).hexdigest()


class Members:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def invite(
        self, name: str, max_jobs: int | None = None, max_bytes: int | None = None
    ) -> tuple[Member, str]:
        """A new member, and their token, which cannot be looked up again."""
        name, token = " ".join(name.split()), secrets.token_urlsafe(32)
        if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
            raise OptionError(f"A member needs a name of 1 to {_LONGEST_NAME} visible characters.")
        member = Member(
            id=new_id(), name=name, created=time.time(), max_jobs=max_jobs, max_bytes=max_bytes
        )
        with exclusive(self._engine) as connection:
            taken = [OWNER, *connection.scalars(select(members.c.name))]
            if name.casefold() in map(str.casefold, taken):
                raise StateError(
                    f'The name "{name}" is taken. Choose another, or renew that member\'s link.'
                )
            connection.execute(
                members.insert().values(**member.model_dump(), key=_key(session_of(token)))
            )
        log.info("member invited", extra={"member": member.id})
        return member, token

    def renew(self, member_id: str) -> str:
        """A new token. The old one, and every browser signed in with it, is shut out."""
        token = secrets.token_urlsafe(32)
        self._change(member_id, key=_key(session_of(token)))
        log.info("member's token renewed", extra={"member": member_id})
        return token

    def set_limits(self, member_id: str, **limits: int | None) -> Member:
        if limits:
            self._change(member_id, **limits)
        return self.get(member_id)

    def all(self) -> list[Member]:
        return self._where()

    def get(self, member_id: str) -> Member:
        for member in self._where(members.c.id == member_id):
            return member
        raise NotFoundError("There is no such member. They may have been removed.")

    def named(self, name: str) -> Member:
        everyone = self.all()
        for member in everyone:
            if member.name.casefold() == " ".join(name.split()).casefold():
                return member
        names = some([member.name for member in everyone], 20) or "none yet"
        raise NotFoundError(f'There is no member "{name}". The members are: {names}.')

    def with_session(self, session: str) -> Member | None:
        return next(iter(self._where(members.c.key == _key(session))), None)

    def _where(self, *conditions: ColumnElement[bool]) -> list[Member]:
        query = select(members).where(*conditions).order_by(members.c.created)
        with self._engine.connect() as connection:
            return [Member.model_validate(row) for row in connection.execute(query).mappings()]

    def _change(self, member_id: str, **values: object) -> None:
        self.get(member_id)
        with self._engine.begin() as connection:
            connection.execute(members.update().where(members.c.id == member_id).values(values))
