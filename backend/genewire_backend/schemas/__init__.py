"""What goes into and out of the API."""

from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from genewire.network.presented import Table as Table

Share01 = Annotated[float, Field(ge=0, le=1)]
Point = Annotated[list[FiniteFloat], Field(min_length=2, max_length=2)]


class Problem(BaseModel):
    detail: str
