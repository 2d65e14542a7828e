from typing import Annotated

from pydantic import BaseModel, Field

from genewire.data.scale import Scale
from genewire_backend.schemas.texts import Name, Note


class DatasetChange(BaseModel, extra="forbid"):
    name: Annotated[Name, Field(min_length=1)] | None = None
    note: Note | None = None


class DatasetOut(BaseModel):
    id: str
    name: str
    note: str
    credit: str | None
    created: float
    revision: int
    format: str
    genes: int
    samples: int
    missing: int
    scale: Scale
    findings: list[str]
