"""Runs, as their owner sees them."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, Engine, select

from genewire.errors import NotFoundError, StateError
from genewire.network.network import Network
from genewire.resample.plan import Plan
from genewire.store.database import new_id
from genewire.store.datasets import Datasets
from genewire.store.queue import Queue
from genewire.store.results import Results
from genewire.store.tables import chunks, jobs

State = Literal["queued", "running", "done", "failed", "cancelled"]
ACTIVE = ("queued", "running")


class Job(BaseModel):
    id: str
    dataset: str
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
    connection.execute(active.values(state=state, outcome=outcome))
    connection.execute(chunks.delete().where(chunks.c.job == job_id))


class Jobs:
    def __init__(self, engine: Engine, datasets: Datasets, results: Results, queue: Queue) -> None:
        self._engine, self._datasets, self._results, self._queue = engine, datasets, results, queue

    def submit(self, dataset_id: str, method: str, options: Mapping[str, Any]) -> Job:
        analysis, job_id = self._datasets.plan(dataset_id, method, options), new_id()
        plan = analysis.record.plan
        spans = [*analysis.chunks(), (plan.fits, plan.fits)]
        try:
            self._results.begin(job_id, analysis)
            with self._engine.begin() as connection:
                connection.execute(
                    jobs.insert().values(
                        id=job_id,
                        dataset=dataset_id,
                        method=method,
                        options=dict(options),
                        plan=plan.model_dump(),
                        state="queued",
                        real_done=0,
                        fits_left=plan.fits,
                        estimate=analysis.seconds(1),
                        created=time.time(),
                        served=0,
                        work_seconds=0,
                    )
                )
                rows = [
                    {"job": job_id, "start": start, "stop": stop, "deaths": 0}
                    for start, stop in spans
                ]
                connection.execute(chunks.insert(), rows)
        except BaseException:
            self._results.delete(job_id)
            raise
        self._queue.wake()
        return self.get(job_id)

    def get(self, job_id: str) -> Job:
        with self._engine.connect() as connection:
            row = connection.execute(select(jobs).where(jobs.c.id == job_id)).mappings().first()
        if row is None:
            raise NotFoundError("There is no such run. It may have been deleted.")
        return Job.model_validate(row)

    def all(self, dataset_id: str | None = None) -> list[Job]:
        query = select(jobs).order_by(jobs.c.created.desc())
        if dataset_id:
            query = query.where(jobs.c.dataset == dataset_id)
        with self._engine.connect() as connection:
            return [Job.model_validate(row) for row in connection.execute(query).mappings()]

    def cancel(self, job_id: str) -> Job:
        self.get(job_id)
        with self._engine.begin() as connection:
            end_job(connection, job_id, "cancelled", None)
        self._results.drop_work(job_id)
        return self.get(job_id)

    def delete(self, job_id: str) -> None:
        self.get(job_id)
        with self._engine.begin() as connection:
            connection.execute(jobs.delete().where(jobs.c.id == job_id))
        self._results.delete(job_id)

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
