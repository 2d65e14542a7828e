"""Following active runs, at the same cost for any number of viewers."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool

from genewire.network.presented import as_network
from genewire.store import Store
from genewire.store.database import UNAVAILABLE
from genewire.store.tables import ACTIVE
from genewire_backend.schemas.jobs import JobOut, as_job

_POLL_SECONDS = 0.1
_PROVISIONAL_EDGES = 3000
# The server spends at most one part in this many on provisional networks, after each run's first.
_PROVISIONAL_REST = 5


class Progress:
    def __init__(self, store: Store) -> None:
        self._store, self._viewers = store, Counter[str]()
        self._poll: asyncio.Task[dict[str, JobOut | None]] | None = None
        self._drawn: dict[str, tuple[int, bytes]] = {}
        self._drawing, self._rests_until = asyncio.Lock(), 0.0

    async def follow(self, job: JobOut) -> AsyncIterator[JobOut]:
        """The job at every change, until it ends or is deleted."""
        self._viewers[job.id] += 1
        try:
            yield job
            while job.state in ACTIVE:
                if self._poll is None or self._poll.done():
                    self._poll = asyncio.create_task(self._read_soon())
                latest = (await asyncio.shield(self._poll)).get(job.id, job)
                if latest is None:
                    return
                if latest != job and (latest.progress >= job.progress or latest.state != job.state):
                    yield (job := latest)
        finally:
            self._viewers -= Counter([job.id])

    async def provisional(self, job_id: str, resamples_done: int) -> bytes:
        """The network so far, as JSON. It may lag while the server is busy."""
        resting = self._drawing.locked() or time.monotonic() < self._rests_until
        if (drawn := self._drawn.get(job_id)) and (resting or drawn[0] == resamples_done):
            return drawn[1]
        async with self._drawing:
            if job_id in self._drawn and self._drawn[job_id] is not drawn:
                return self._drawn[job_id][1]
            began = time.monotonic()
            content = await run_in_threadpool(self._draw, job_id)
            self._rests_until = began + _PROVISIONAL_REST * (time.monotonic() - began)
            if content:
                self._drawn = dict([*self._drawn.items()][-50:])
                self._drawn[job_id] = resamples_done, content
            return content or b"null"

    def _draw(self, job_id: str) -> bytes | None:
        network = self._store.jobs.provisional(job_id)
        if network is None:
            return None
        return as_network(network, "links", _PROVISIONAL_EDGES).model_dump_json().encode()

    async def _read_soon(self) -> dict[str, JobOut | None]:
        await asyncio.sleep(_POLL_SECONDS)
        return await run_in_threadpool(self._read, list(self._viewers))

    def _read(self, job_ids: list[str]) -> dict[str, JobOut | None]:
        with suppress(*UNAVAILABLE):
            cores = self._store.workers.count()
            found = {job.id: as_job(job, cores) for job in self._store.jobs.among(job_ids)}
            return {job_id: found.get(job_id) for job_id in job_ids}
        return {}
