from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from genewire.network.network import Relation
from genewire_backend.schemas import Point, Share01


class View(BaseModel):
    """How a network was being looked at. Genes are named by identifier."""

    relation: Relation | None = None
    threshold: Share01 | None = None
    positions: dict[str, Point] | None = None
    zoom: Annotated[FiniteFloat, Field(gt=0)] | None = None
    center: Point | None = None
    selection: Annotated[list[str], Field(max_length=2)] | None = None
    """One gene, or the two ends of an edge."""
