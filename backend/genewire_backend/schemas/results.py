from typing import Any

from pydantic import BaseModel, FiniteFloat

from genewire.data.findings import Finding
from genewire.network.network import Relation
from genewire.resample.plan import Plan
from genewire_backend.schemas import Share01, Table


class Histogram(BaseModel):
    """Links in each of equal bins of confidence; for shuffled data, the mean of the shuffles."""

    real: list[int]
    shuffled: list[float] | None


class NetworkOut(BaseModel):
    """The best edges, by column. `source` and `target` are places in `genes`."""

    relation: Relation
    genes: list[str]
    labels: list[str]
    source: list[int]
    target: list[int]
    confidence: list[float | None]
    direction: list[float]
    weight: list[float] | None
    chance: list[float | None]
    further: dict[str, list[float | None]]
    """The columns that only some methods have, such as `lag` and `change`."""
    required: list[int]
    total: int
    threshold: float | None
    decided: float
    """The least `direction` that earns an arrowhead."""
    resamples: int
    verdict: str
    histogram: Histogram


class About(BaseModel):
    dataset: str
    version: str
    method: str
    reason: str
    genes: int
    samples: int
    plan: Plan
    options: dict[str, Any]
    findings: list[Finding]
    with_values: bool
    offers: list[str]
    """The further tables, and what else the result can show or answer."""
    meanings: dict[str, str]


class Profile(BaseModel):
    samples: list[str]
    values: list[float]
    cuts: list[float]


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
