from typing import Any

from pydantic import BaseModel

from genewire.resample.plan import Plan
from genewire.store.jobs import Job, State
from genewire.store.tables import ACTIVE
from genewire_backend.schemas.planning import AnalysisIn
from genewire_backend.schemas.texts import Name, Note


class JobIn(AnalysisIn):
    dataset: str
    name: Name | None = None


class JobChange(BaseModel, extra="forbid"):
    name: Name | None = None
    note: Note | None = None


class JobOut(BaseModel):
    id: str
    dataset: str
    name: str | None
    note: str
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


def as_job(job: Job, cores: int) -> JobOut:
    return JobOut(
        **vars(job) | {"name": job.name or None},
        progress=job.progress,
        resamples_done=job.real_done,
        shuffled_done=job.shuffled_done,
        seconds_left=job.seconds_left(cores) if job.state in ACTIVE else None,
        summary=job.outcome if job.state == "done" else None,
        error=job.outcome if job.state == "failed" else None,
    )
