"""What goes into and out of the API."""

from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

Share01 = Annotated[float, Field(ge=0, le=1)]
Point = Annotated[list[FiniteFloat], Field(min_length=2, max_length=2)]
Cell = str | float | None


class Problem(BaseModel):
    detail: str


class Table(BaseModel):
    columns: list[str]
    rows: list[list[Cell]]
