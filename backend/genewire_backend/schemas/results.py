from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat, NonNegativeInt

from genewire.network.presented import NetworkOut as NetworkOut
from genewire.network.presented import Table
from genewire_backend.schemas import Share01
from genewire_backend.schemas.view import View


class GeneModel(BaseModel):
    parameters: Table
    states: list[str]


class Question(BaseModel, extra="forbid"):
    observe: dict[str, str | FiniteFloat] = {}
    set: dict[str, str | FiniteFloat] = {}
    min_confidence: Share01 | None = None


class AssignmentIn(BaseModel, extra="forbid"):
    values: dict[str, str | FiniteFloat]
    min_confidence: Share01 | None = None


class Change(BaseModel):
    gene: str
    before: float
    after: float
    change: float
    error: float
    name: str


class Dominant(BaseModel):
    gene: str
    dominance: float
    precedes: int
    confidence: float | None


class GenesIn(BaseModel, extra="forbid"):
    genes: Annotated[list[str], Field(max_length=200)]


class Enriched(BaseModel):
    module: int
    set: str
    overlap: int
    module_size: int
    set_size: int
    fold: float
    p: float
    q: float
    genes: str


class ExportIn(BaseModel, extra="forbid"):
    format: Literal["tsv", "xlsx", "graphml", "sif", "cx2", "cyjs", "html"]
    rows: list[NonNegativeInt] | None = None
    """Rows of the view's relation, counted from 0. All of them by default."""
    view: View = View()
    with_values: bool = False
    """Whether an HTML file holds the expression values and the sample sheet."""
    credit: str | None = None
    """A line about the data's origin, for an HTML file to show."""
