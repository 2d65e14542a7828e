from typing import Any

from pydantic import BaseModel, JsonValue

from genewire.data.dataset import Orientation
from genewire.data.findings import Finding
from genewire.data.overview import Overview
from genewire.data.scale import Scale
from genewire.resample.plan import Plan
from genewire_backend.schemas import Table


class AnalysisIn(BaseModel, extra="forbid"):
    method: str = "auto"
    options: dict[str, JsonValue] = {}


class Series(BaseModel):
    name: str
    times: list[float]
    replicates: list[int]


class Times(BaseModel):
    """How the samples' times were understood."""

    series: list[Series]
    unit: str
    untimed: int


class Planned(BaseModel):
    method: str
    reason: str
    times: Times | None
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
