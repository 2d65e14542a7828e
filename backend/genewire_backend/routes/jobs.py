from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.sse import EventSourceResponse

from genewire.store import Store
from genewire.store.jobs import Job
from genewire.store.tables import ACTIVE
from genewire_backend.dependencies import ProgressDep, StoreDep
from genewire_backend.schemas.jobs import JobChange, JobIn, JobOut, as_job
from genewire_backend.schemas.results import NetworkOut

router = APIRouter(prefix="/jobs")


def _out(job: Job, store: Store) -> JobOut:
    return as_job(job, store.workers.count() if job.state in ACTIVE else 0)


@router.post("")
def start_job(request: JobIn, store: StoreDep) -> JobOut:
    job = store.jobs.submit(request.dataset, request.method, request.options, request.name)
    return _out(job, store)


@router.get("")
def list_jobs(store: StoreDep, dataset: str | None = None) -> list[JobOut]:
    cores = store.workers.count()
    return [as_job(job, cores) for job in store.jobs.all(dataset)]


@router.get("/{id}")
def get_job(id: str, store: StoreDep) -> JobOut:
    return _out(store.jobs.get(id), store)


JobDep = Annotated[JobOut, Depends(get_job)]


@router.patch("/{id}")
def describe_job(id: str, change: JobChange, store: StoreDep) -> JobOut:
    """Name or annotate a run. What is left out stays as it is; an empty text removes it."""
    return _out(store.jobs.describe(id, **change.model_dump(exclude_none=True)), store)


@router.get("/{id}/events", response_class=EventSourceResponse)
async def watch_job(job: JobDep, progress: ProgressDep) -> AsyncIterable[JobOut]:
    """The whole state at every change, until the job ends."""
    async for latest in progress.follow(job):
        yield latest


@router.get("/{id}/provisional", response_model=NetworkOut | None)
async def provisional_network(job: JobDep, progress: ProgressDep) -> Response:
    """The network from the resamples done so far; null before the first, and after the end."""
    begun = job.state in ACTIVE and job.resamples_done
    content = await progress.provisional(job.id, job.resamples_done) if begun else b"null"
    return Response(content, media_type="application/json")


@router.post("/{id}/cancel")
def cancel_job(id: str, store: StoreDep) -> JobOut:
    """Stop a job. A job that has already ended stays as it is."""
    return _out(store.jobs.cancel(id), store)


@router.delete("/{id}", status_code=204)
def delete_job(id: str, store: StoreDep) -> None:
    store.jobs.delete(id)
