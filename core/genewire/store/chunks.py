"""Handing chunks to workers, on leases.

A job with far less work left than another goes before it, and jobs of like size take turns.
Every change to a job's chunks first locks the job's row, so that no two can deadlock.
"""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, bindparam, exists, select

from genewire.resample.plan import Chunk
from genewire.store.columns import Now
from genewire.store.jobs import end_job
from genewire.store.tables import ACTIVE, chunks, jobs
from genewire.store.workers import most_memory, too_large

log = logging.getLogger(__name__)
FAR_SHORTER = 0.25
_JOIN_SHARE = 0.05
_MOST_DEATHS = 3
_KILLED = (
    "A worker stopped three times on the same part of this run, most likely for lack of memory. "
    "Run it again with fewer genes."
)

_FREE = chunks.c.worker.is_(None)
_READY = _FREE & ((chunks.c.start < chunks.c.stop) | (jobs.c.fits_left == 0))
_WAITING_JOBS = (
    select(jobs.c.id, jobs.c.remaining, jobs.c.estimate, jobs.c.served, jobs.c.created)
    .where(
        jobs.c.state.in_(ACTIVE),
        jobs.c.memory <= bindparam("memory"),
        jobs.c.remaining < bindparam("shorter_than"),
        exists().where(chunks.c.job == jobs.c.id, _READY),
        jobs.c.id.not_in(bindparam("besides", expanding=True)),
    )
    .order_by(jobs.c.remaining)
    .limit(100)
)
_LOCK = jobs.update().where(jobs.c.id == bindparam("locked")).values(served=jobs.c.served)
_SERVE = (
    jobs.update()
    .where(jobs.c.id == bindparam("locked"), jobs.c.state.in_(ACTIVE))
    .values(state="running", served=Now())
)
_FIRST_READY = (
    select(chunks.c.start)
    .join(jobs)
    .where(jobs.c.id == bindparam("locked"), _READY)
    .order_by(chunks.c.start)
    .limit(1)
    .correlate(None)
)
_TAKE = (
    chunks.update()
    .where(chunks.c.job == bindparam("locked"), chunks.c.start == _FIRST_READY.scalar_subquery())
    .values(worker=bindparam("taker"), lease_ends=Now() + bindparam("seconds"))
    .returning(chunks.c.start, chunks.c.stop)
)


class Lease(NamedTuple):
    job: str
    chunk: Chunk
    worker: str
    remaining: float
    """The job's estimated seconds on one core, when the chunk was taken."""

    @property
    def joins_results(self) -> bool:
        return self.chunk.start == self.chunk.stop

    @property
    def row(self) -> ColumnElement[bool]:
        return (chunks.c.job == self.job) & (chunks.c.start == self.chunk.start)

    @property
    def held(self) -> ColumnElement[bool]:
        return self.row & (chunks.c.worker == self.worker)


class Chunks:
    def __init__(self, engine: Engine, lease_seconds: float) -> None:
        self._engine, self._lease_seconds = engine, lease_seconds

    def claim(
        self,
        worker: str,
        memory: float = 1e300,
        *,
        shorter_than: float = 1e300,
        besides: Sequence[str] = (),
        prefer: str | None = None,
    ) -> Lease | None:
        """The next chunk that fits in `memory`. `prefer` is a job whose turn is not over."""
        while True:
            with self._engine.begin() as connection:
                bounds = {"memory": memory, "shorter_than": shorter_than, "besides": besides}
                waiting = connection.execute(_WAITING_JOBS, bounds).all()
                if not waiting:
                    return None
                job = min(
                    (job for job in waiting if job.remaining * FAR_SHORTER <= waiting[0].remaining),
                    key=lambda job: (job.id != prefer, job.served, job.created),
                )
                connection.execute(_SERVE, {"locked": job.id})
                taken = connection.execute(
                    _TAKE, {"locked": job.id, "taker": worker, "seconds": self._lease_seconds}
                ).first()
            if taken:
                return Lease(
                    job.id, Chunk(*taken), worker, max(job.remaining, _JOIN_SHARE * job.estimate)
                )

    def renew(self, lease: Lease) -> bool:
        """False if the chunk is no longer this worker's, as when the job was cancelled."""
        held = chunks.update().where(lease.held).values(lease_ends=Now() + self._lease_seconds)
        with self._engine.begin() as connection:
            return bool(connection.execute(held).rowcount)

    def complete(self, lease: Lease, real_fits: int, seconds: float) -> None:
        """Count a chunk whose file is saved. Only the first to report it counts."""
        fits = lease.chunk.stop - lease.chunk.start
        counted = jobs.update().where(jobs.c.id == lease.job)
        counted = counted.values(
            fits_left=jobs.c.fits_left - fits,
            real_done=jobs.c.real_done + fits * (lease.chunk.start < real_fits),
            remaining=jobs.c.remaining * (jobs.c.fits_left - fits) / jobs.c.fits_left,
            work_seconds=jobs.c.work_seconds + seconds,
        )
        with self._engine.begin() as connection:
            connection.execute(_LOCK, {"locked": lease.job})
            if connection.execute(chunks.delete().where(lease.row)).rowcount:
                connection.execute(counted)

    def end(self, lease: Lease, outcome: str, *, failed: bool = False) -> bool:
        """End the job, unless the lease has passed to another worker meanwhile."""
        with self._engine.begin() as connection:
            connection.execute(_LOCK, {"locked": lease.job})
            if not connection.execute(chunks.delete().where(lease.held)).rowcount:
                return False
            end_job(connection, lease.job, "failed" if failed else "done", outcome)
        return True

    def give_back(self, lease: Lease) -> list[str]:
        """The process that ran this chunk died. Like the next two, returns the jobs that failed."""
        return self._put_back(lease.held)

    def give_back_all(self, worker: str) -> list[str]:
        return self._put_back(chunks.c.worker == worker)

    def recover(self) -> list[str]:
        """Put back the chunks of silent workers, and fail what no worker could start."""
        failed = self._put_back(chunks.c.lease_ends < Now())
        with self._engine.begin() as connection:
            if (memory := most_memory(connection)) is None:
                return failed
            unfit = select(jobs.c.id, jobs.c.memory).where(
                jobs.c.state == "queued", jobs.c.memory > memory
            )
            for job_id, needed in connection.execute(unfit).all():
                end_job(connection, job_id, "failed", too_large(needed, memory))
                failed.append(job_id)
        return failed

    def _put_back(self, lost: ColumnElement[bool]) -> list[str]:
        with self._engine.connect() as connection:
            hit = connection.scalars(select(chunks.c.job).where(lost).distinct()).all()
        failed = []
        for job_id in hit:
            with self._engine.begin() as connection:
                if _count_death(connection, job_id, lost) >= _MOST_DEATHS:
                    end_job(connection, job_id, "failed", _KILLED)
                    failed.append(job_id)
        return failed


def _count_death(connection: Connection, job_id: str, lost: ColumnElement[bool]) -> int:
    log.warning("chunk lost with its worker", extra={"job": job_id})
    connection.execute(_LOCK, {"locked": job_id})
    freed = chunks.update().where(chunks.c.job == job_id, lost).returning(chunks.c.deaths)
    freed = freed.values(worker=None, lease_ends=None, deaths=chunks.c.deaths + 1)
    return int(max(connection.scalars(freed), default=0))
