"""What goes into and out of the API."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, FiniteFloat, JsonValue

from genewire.catalogue import Group
from genewire.data.dataset import Orientation
from genewire.data.findings import Finding
from genewire.data.overview import Overview
from genewire.data.scale import Scale
from genewire.examples import Example
from genewire.network.network import Relation
from genewire.resample.plan import Plan
from genewire.store.jobs import State

Share01 = Annotated[float, Field(ge=0, le=1)]
Point = Annotated[list[FiniteFloat], Field(min_length=2, max_length=2)]
Cell = str | float | None


class Problem(BaseModel):
    detail: str


class ServerOut(BaseModel):
    version: str
    local_only: bool
    """Whether links to this server work on this machine alone."""
    max_upload_bytes: int
    settings: list[Group]
    examples: list[Example]


class DatasetOut(BaseModel):
    id: str
    name: str
    credit: str | None
    created: float
    revision: int
    format: str
    genes: int
    samples: int
    missing: int
    scale: Scale
    findings: list[str]


class AnalysisIn(BaseModel, extra="forbid"):
    method: str = "auto"
    options: dict[str, JsonValue] = {}


class JobIn(AnalysisIn):
    dataset: str


class Table(BaseModel):
    columns: list[str]
    rows: list[list[Cell]]


class Planned(BaseModel):
    genes: int
    samples: int
    seconds: float
    plan: Plan
    options: dict[str, Any]
    findings: list[Finding]
    overview: Overview


class Preview(BaseModel):
    """A data set under some settings. `problem` says why there is no `planned` run."""

    format: str
    genes: int
    samples: int
    missing: int
    scale: Scale
    orientation: Orientation
    swappable: bool
    sheets: list[str]
    sheet: str | None
    corner: Table
    sample_sheet: dict[str, list[str]]
    sample_included: list[bool]
    companions: dict[str, int]
    """The rows of each companion that the data set has."""
    planned: Planned | None
    problem: str | None


class JobOut(BaseModel):
    id: str
    dataset: str
    method: str
    options: dict[str, Any]
    state: State
    progress: float
    plan: Plan
    resamples_done: int
    shuffled_done: int
    seconds_left: float | None
    summary: str | None
    error: str | None
    created: float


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


class View(BaseModel):
    """How a network was being looked at. Genes are named by identifier."""

    relation: Relation | None = None
    threshold: Share01 | None = None
    positions: dict[str, Point] | None = None
    zoom: Annotated[FiniteFloat, Field(gt=0)] | None = None
    center: Point | None = None
    selection: Annotated[list[str], Field(max_length=2)] | None = None
    """One gene, or the two ends of an edge."""


class ShareIn(BaseModel):
    view: View | None = None
    with_values: bool = False


class ShareOut(BaseModel):
    id: str
    url: str
    with_values: bool
    created: float


class SharedOut(BaseModel):
    view: View
    credit: str | None
