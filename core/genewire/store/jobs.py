"""Runs, as their owner sees them."""

import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, Engine, func, select

from genewire.analysis import Analysis
from genewire.errors import LimitError, NotFoundError, StateError
from genewire.network.network import Network
from genewire.resample.plan import Plan
from genewire.store.database import exclusive, new_id
from genewire.store.datasets import Datasets
from genewire.store.folders import Folders
from genewire.store.queue import Queue
from genewire.store.quotas import Quotas
from genewire.store.results import Results
from genewire.store.scope import Scoped
from genewire.store.tables import ACTIVE, chunks, jobs
from genewire.store.workers import most_memory, too_large

log = logging.getLogger(__name__)
State = Literal["queued", "running", "done", "failed", "cancelled"]


class Job(BaseModel):
    id: str
    dataset: str
    name: str | None
    note: str
    method: str
    options: dict[str, Any]
    plan: Plan
    state: State
    real_done: int
    fits_left: int
    estimate: float
    """Seconds on one core, as guessed before the run."""
    outcome: str | None
    """What was found, or why the run failed."""
    created: float
    work_seconds: float

    @property
    def shuffled_done(self) -> int:
        return self.plan.fits - self.fits_left - self.real_done

    @property
    def progress(self) -> float:
        done = self.plan.effort(self.real_done, self.shuffled_done) / self.plan.total_effort
        return 1.0 if self.state == "done" else min(done, 0.99)

    def seconds_left(self, cores: int) -> float:
        """The first fits carry the set-up, so the guess yields to the measured pace gradually."""
        prior = 0.05
        whole = (self.work_seconds + prior * self.estimate) / (self.progress + prior)
        return whole * (1 - self.progress) / max(cores, 1)


def end_job(connection: Connection, job_id: str, state: State, outcome: str | None) -> None:
    """A job that has already ended stays as it is."""
    active = jobs.update().where(jobs.c.id == job_id, jobs.c.state.in_(ACTIVE))
    if connection.execute(active.values(state=state, outcome=outcome)).rowcount:
        log.info("run ended", extra={"job": job_id, "state": state})
    connection.execute(chunks.delete().where(chunks.c.job == job_id))


def enqueue(connection: Connection, analysis: Analysis, row: Mapping[str, Any]) -> None:
    """Add a job with all its work still to do. `row` says whose and what it is."""
    plan, seconds = analysis.record.plan, analysis.seconds(1)
    fresh = {"state": "queued", "real_done": 0, "served": 0, "work_seconds": 0}
    needs = {"estimate": seconds, "remaining": seconds, "memory": analysis.memory}
    connection.execute(
        jobs.insert(), {**row, **fresh, **needs, "plan": plan.model_dump(), "fits_left": plan.fits}
    )
    spans = [*analysis.chunks(), (plan.fits, plan.fits)]
    connection.execute(
        chunks.insert(),
        [{"job": row["id"], "start": start, "stop": stop, "deaths": 0} for start, stop in spans],
    )


class Jobs(Scoped):
    def __init__(
        self,
        engine: Engine,
        datasets: Datasets,
        results: Results,
        queue: Queue,
        quotas: Quotas,
        folders: Folders,
    ) -> None:
        self._engine, self._datasets, self._results = engine, datasets, results
        self._queue, self._quotas, self._folders = queue, quotas, folders

    def submit(
        self, dataset_id: str, method: str, options: Mapping[str, Any], name: str | None = None
    ) -> Job:
        datasets = self._datasets if self.member is None else self._datasets.seen_by(self.member)
        member, job_id = datasets.get(dataset_id).member, new_id()
        analysis = datasets.plan(dataset_id, method, options)
        needs = {"more_jobs": 1, "more_bytes": analysis.data.values.nbytes}
        with self._engine.connect() as connection:
            self._quotas.check(connection, member, **needs)
            memory = most_memory(connection)
        if memory is not None and analysis.memory > memory:
            raise LimitError(too_large(analysis.memory, memory))
        row = {
            "id": job_id,
            "dataset": dataset_id,
            "member": member,
            "name": name,
            "method": method,
            "options": dict(options),
            "created": time.time(),
        }
        with self._folders.changing(jobs, job_id):
            self._results.begin(job_id, analysis)
            with exclusive(self._engine) as connection:
                self._quotas.check(connection, member, **needs)
                enqueue(connection, analysis, row)
        log.info("run queued", extra={"job": job_id, "member": member})
        self._queue.wake()
        return self.get(job_id)

    def get(self, job_id: str) -> Job:
        for job in self._where(jobs.c.id == job_id):
            return job
        raise NotFoundError("There is no such run. It may have been deleted.")

    def all(self, dataset_id: str | None = None) -> list[Job]:
        return self._where(*[jobs.c.dataset == dataset_id] * bool(dataset_id))

    def among(self, job_ids: list[str]) -> list[Job]:
        return self._where(jobs.c.id.in_(job_ids))

    def count_by_state(self) -> dict[str, int]:
        query = select(jobs.c.state, func.count()).where(self._visible(jobs)).group_by(jobs.c.state)
        with self._engine.connect() as connection:
            return dict(connection.execute(query).all())

    def backlog(self) -> float:
        """The estimated seconds on one core that the active runs still need."""
        query = select(func.sum(jobs.c.remaining)).where(
            self._visible(jobs), jobs.c.state.in_(ACTIVE)
        )
        with self._engine.connect() as connection:
            return connection.scalar(query) or 0.0

    def describe(self, job_id: str, **texts: str) -> Job:
        """Change the `name` or the `note`."""
        self.get(job_id)
        if texts:
            with self._engine.begin() as connection:
                connection.execute(jobs.update().where(jobs.c.id == job_id).values(texts))
        return self.get(job_id)

    def cancel(self, job_id: str) -> Job:
        self.get(job_id)
        with self._engine.begin() as connection:
            end_job(connection, job_id, "cancelled", None)
        self._folders.drop_work(job_id)
        return self.get(job_id)

    def delete(self, job_id: str) -> None:
        self.get(job_id)
        with self._folders.changing(jobs, job_id), self._engine.begin() as connection:
            connection.execute(jobs.delete().where(jobs.c.id == job_id))
        log.info("run deleted", extra={"job": job_id})

    def network(self, job_id: str) -> Network:
        job = self.get(job_id)
        if job.state in ACTIVE:
            raise StateError("The run has not finished. Ask again when its state is done.")
        if job.state != "done":
            raise StateError(f"The run has no result, as its state is {job.state}. Start another.")
        return self._results.network(job_id)

    def provisional(self, job_id: str) -> Network | None:
        """The network so far, or None if there is none yet or the run has ended."""
        if self.get(job_id).state in ACTIVE:
            # The run can end, and its working files go, while they are being read.
            with suppress(FileNotFoundError):
                return self._results.provisional(job_id)
        return None

    def _where(self, *conditions: ColumnElement[bool]) -> list[Job]:
        query = select(jobs).where(self._visible(jobs), *conditions).order_by(jobs.c.created.desc())
        with self._engine.connect() as connection:
            return [Job.model_validate(row) for row in connection.execute(query).mappings()]
