from typing import Any

from pydantic import BaseModel

from genewire.resample.plan import Plan
from genewire.store.jobs import State
from genewire_backend.schemas.planning import AnalysisIn


class JobIn(AnalysisIn):
    dataset: str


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
