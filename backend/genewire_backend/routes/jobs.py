import asyncio
from collections.abc import AsyncIterable
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse

from genewire.errors import NotFoundError
from genewire.store import Store
from genewire.store.jobs import ACTIVE, Job
from genewire_backend.dependencies import StoreDep
from genewire_backend.presenting import as_network
from genewire_backend.schemas.jobs import JobIn, JobOut
from genewire_backend.schemas.results import NetworkOut

router = APIRouter(prefix="/jobs")
_POLL_SECONDS = 0.1
_PROVISIONAL_EDGES = 3000


def _out(job: Job, store: Store) -> JobOut:
    return JobOut(
        **job.model_dump(),
        progress=job.progress,
        resamples_done=job.real_done,
        shuffled_done=job.shuffled_done,
        seconds_left=job.seconds_left(store.chunks.count_workers())
        if job.state in ACTIVE
        else None,
        summary=job.outcome if job.state == "done" else None,
        error=job.outcome if job.state == "failed" else None,
    )


@router.post("")
def start_job(request: JobIn, store: StoreDep) -> JobOut:
    return _out(store.jobs.submit(request.dataset, request.method, request.options), store)


@router.get("")
def list_jobs(store: StoreDep, dataset: str | None = None) -> list[JobOut]:
    return [_out(job, store) for job in store.jobs.all(dataset)]


@router.get("/{id}")
def get_job(id: str, store: StoreDep) -> JobOut:
    return _out(store.jobs.get(id), store)


@router.get("/{id}/events", response_class=EventSourceResponse)
async def watch_job(
    job: Annotated[JobOut, Depends(get_job)], store: StoreDep
) -> AsyncIterable[JobOut]:
    """The whole state at every change, until the job ends."""
    yield job
    with suppress(NotFoundError):
        while job.state in ACTIVE:
            await asyncio.sleep(_POLL_SECONDS)
            if (latest := await run_in_threadpool(get_job, job.id, store)) != job:
                yield (job := latest)


@router.get("/{id}/provisional")
def provisional_network(id: str, store: StoreDep) -> NetworkOut | None:
    """The network from the resamples done so far; null before the first, and after the end."""
    network = store.jobs.provisional(id)
    return as_network(network, "links", _PROVISIONAL_EDGES) if network else None


@router.post("/{id}/cancel")
def cancel_job(id: str, store: StoreDep) -> JobOut:
    """Stop a job. A job that has already ended stays as it is."""
    return _out(store.jobs.cancel(id), store)


@router.delete("/{id}", status_code=204)
def delete_job(id: str, store: StoreDep) -> None:
    store.jobs.delete(id)
