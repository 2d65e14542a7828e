from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat

from genewire.network.network import Relation
from genewire_backend.schemas import Point, Share01

Pair = Annotated[list[str], Field(max_length=2)]


class View(BaseModel):
    """How a network was being looked at. Genes are named by identifier."""

    relation: Relation | None = None
    picture: str | None = None
    """One that a method offers in place of the usual."""
    threshold: Share01 | None = None
    sign: Literal["positive", "negative"] | None = None
    arrows: Literal["decided", "undecided"] | None = None
    lags: list[int] | None = None
    genes: list[str] | None = None
    """Only the links among these."""
    focus: list[str] | None = None
    """Only these and their neighbours."""
    path: Pair | None = None
    """Only the most confident paths between these."""
    follow: bool | None = None
    """Whether paths keep to the arrows."""
    most: Annotated[int, Field(gt=0)] | None = None
    """The most edges to draw."""
    layout: Literal["force", "layered", "circular"] | None = None
    arranged: Share01 | None = None
    """The threshold whose edges shaped the layout."""
    anchors: dict[str, Point] | None = None
    """The genes that were pinned when it was shaped."""
    pinned: dict[str, Point] | None = None
    positions: dict[str, Point] | None = None
    colour: str | None = None
    size: str | None = None
    """Like `colour`: `module`, `degree`, `dominance`, or `column:` and an annotation's heading."""
    factors: bool | None = None
    """Whether to draw hidden factors."""
    zoom: Annotated[FiniteFloat, Field(gt=0)] | None = None
    center: Point | None = None
    selection: Pair | None = None
    """One gene, or the source and the target of an edge."""
    lag: int | None = None
    """The selected edge's."""
    tab: str | None = None
    compare: str | None = None
    """Another run, which only the owner can open."""
