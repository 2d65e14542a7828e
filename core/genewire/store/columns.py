"""What SQLite and PostgreSQL must be told in order to behave alike."""

import re
from typing import Any

from sqlalchemy import Dialect, Double, String, Text, TypeDecorator
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class AnyText(TypeDecorator[str]):
    """Text from outside. PostgreSQL refuses a NUL, and neither takes half a surrogate pair."""

    impl: Any = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _UNSTORABLE.sub("\ufffd", value)


class Key(AnyText):
    """Short text, such as an id."""

    impl = String
    cache_ok = True


class Now(FunctionElement[float]):
    """Seconds since 1970 by the database's clock, since the workers' clocks may disagree."""

    type = Double()
    inherit_cache = True


@compiles(Now, "sqlite")
def _sqlite_now(*_: Any, **__: Any) -> str:
    return "((julianday('now') - 2440587.5) * 86400)"


@compiles(Now, "postgresql")
def _postgres_now(*_: Any, **__: Any) -> str:
    return "date_part('epoch', clock_timestamp())"
