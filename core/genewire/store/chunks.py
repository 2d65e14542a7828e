"""Handing chunks to workers, on leases.

Each claim wakes one more worker while work remains, so one message spreads a job over them all.
"""

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Engine, func, select

from genewire.resample.plan import Chunk, Plan
from genewire.store.jobs import ACTIVE, end_job
from genewire.store.queue import Queue
from genewire.store.tables import chunks, jobs, workers

_MOST_DEATHS = 3
_KILLED = (
    "A worker stopped three times on the same part of this run, most likely for lack of memory. "
    "Run it again with fewer genes."
)

# Jobs take turns, so a short one never waits for a long one to end.
_NEXT = (
    select(chunks.c.job, chunks.c.start, chunks.c.stop)
    .join(jobs)
    .where(chunks.c.worker.is_(None), (chunks.c.start < chunks.c.stop) | (jobs.c.fits_left == 0))
    .order_by(jobs.c.served, jobs.c.created, chunks.c.start)
)


class Lease(NamedTuple):
    job: str
    chunk: Chunk
    worker: str

    @property
    def joins_results(self) -> bool:
        return self.chunk.start == self.chunk.stop

    @property
    def row(self) -> ColumnElement[bool]:
        return (chunks.c.job == self.job) & (chunks.c.start == self.chunk.start)


class Chunks:
    def __init__(self, engine: Engine, queue: Queue, lease_seconds: float) -> None:
        self._engine, self._queue, self._lease_seconds = engine, queue, lease_seconds

    def claim(self, worker: str) -> Lease | None:
        while True:
            with self._engine.begin() as connection:
                waiting = connection.execute(_NEXT.limit(2)).all()
                if not waiting:
                    return None
                lease, now = Lease(waiting[0].job, Chunk(*waiting[0][1:]), worker), time.time()
                job = jobs.update().where(jobs.c.id == lease.job, jobs.c.state.in_(ACTIVE))
                connection.execute(job.values(state="running", served=now))
                free = chunks.update().where(lease.row, chunks.c.worker.is_(None))
                won = connection.execute(
                    free.values(worker=worker, lease_ends=now + self._lease_seconds)
                )
            if won.rowcount:
                if len(waiting) > 1:
                    self._queue.wake()
                return lease

    def renew(self, lease: Lease) -> bool:
        """False if the chunk is no longer this worker's, as when the job was cancelled."""
        held = chunks.update().where(lease.row, chunks.c.worker == lease.worker)
        with self._engine.begin() as connection:
            return bool(
                connection.execute(
                    held.values(lease_ends=time.time() + self._lease_seconds)
                ).rowcount
            )

    def complete(self, lease: Lease, plan: Plan, seconds: float) -> None:
        """Count a chunk whose file is saved. Only the first to report it counts."""
        fits = lease.chunk.stop - lease.chunk.start
        counted = jobs.update().where(jobs.c.id == lease.job).returning(jobs.c.fits_left)
        counted = counted.values(
            fits_left=jobs.c.fits_left - fits,
            real_done=jobs.c.real_done + fits * (lease.chunk.start < plan.real_fits),
            work_seconds=jobs.c.work_seconds + seconds,
        )
        with self._engine.begin() as connection:
            if not connection.execute(chunks.delete().where(lease.row)).rowcount:
                return
            left = connection.scalar(counted)
        if not left:
            self._queue.wake()

    def end(self, lease: Lease, outcome: str, *, failed: bool = False) -> bool:
        """End the job, unless the lease has passed to another worker meanwhile."""
        with self._engine.begin() as connection:
            held = chunks.delete().where(lease.row, chunks.c.worker == lease.worker)
            if not connection.execute(held).rowcount:
                return False
            end_job(connection, lease.job, "failed" if failed else "done", outcome)
        return True

    def recover(self) -> list[str]:
        """Put back the chunks of dead workers, and make up for lost messages. Returns the jobs
        that this failed."""
        now = time.time()
        expired = chunks.update().where(chunks.c.lease_ends < now)
        with self._engine.begin() as connection:
            connection.execute(
                expired.values(worker=None, lease_ends=None, deaths=chunks.c.deaths + 1)
            )
            fatal = list(
                connection.scalars(select(chunks.c.job).where(chunks.c.deaths >= _MOST_DEATHS))
            )
            for job_id in fatal:
                end_job(connection, job_id, "failed", _KILLED)
            connection.execute(workers.delete().where(workers.c.seen < now - self._lease_seconds))
            busy = select(chunks.c.worker).where(chunks.c.worker.is_not(None))
            idle = connection.scalar(select(workers.c.id).where(workers.c.id.not_in(busy)).limit(1))
            waiting = connection.execute(_NEXT.limit(1)).first()
        if idle and waiting:
            self._queue.wake()
        return fatal

    def release_all(self) -> None:
        """At a start or stop of the server: no worker is to blame for what it held."""
        with self._engine.begin() as connection:
            connection.execute(chunks.update().values(worker=None, lease_ends=None))
            connection.execute(workers.delete())

    def report_alive(self, worker: str) -> None:
        with self._engine.begin() as connection:
            known = workers.update().where(workers.c.id == worker)
            if not connection.execute(known.values(seen=time.time())).rowcount:
                connection.execute(workers.insert().values(id=worker, seen=time.time()))

    def count_workers(self) -> int:
        with self._engine.connect() as connection:
            return connection.scalar(select(func.count()).select_from(workers)) or 0
