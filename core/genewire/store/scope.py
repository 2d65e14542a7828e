"""Narrowing a part of the store to what one member may see."""

from copy import copy
from typing import Self

from sqlalchemy import ColumnElement, Table, true

NOBODY = ""


class Scoped:
    member: str | None = None
    """Whose things these are. None is everyone's, for workers and the command line."""

    def seen_by(self, member: str) -> Self:
        narrowed = copy(self)
        narrowed.member = member
        return narrowed

    def _visible(self, table: Table) -> ColumnElement[bool]:
        return true() if self.member is None else table.c.member == self.member
