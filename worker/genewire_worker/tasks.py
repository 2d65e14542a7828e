"""The one task: run chunks until none is left."""

import logging
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from genewire.store import Store
from genewire.store.chunks import FAR_SHORTER, Lease
from genewire.store.database import UNAVAILABLE
from genewire_worker.runners import Runner, Template

log = logging.getLogger(__name__)
Answer = TypeVar("Answer")
# How often a busy worker looks for a far shorter job.
_LOOK_SECONDS = 0.05
# Renewing a lease is also how a worker learns that its job was cancelled.
_RENEW_SECONDS = 0.5
_MOST_RUNNERS = 3
# A job's turn lasts this many times its first chunk, which bears the cost of setting it up.
_TURN_CHUNKS = 10


class Worker:
    def __init__(self, store: Store, template: Template, worker_id: str, memory: float) -> None:
        self._store, self._template, self._id, self._memory = store, template, worker_id, memory
        self._working = threading.Lock()
        self._idle: list[Runner] = []
        self._busy: dict[Lease, Runner] = {}
        """The last is running, and has paused the others."""
        self._renewed = time.monotonic()

    def work(self) -> None:
        with self._working:
            self._template.wait_until_ready()  # or a lease would run out meanwhile
            # What is held in our name is from before a crash, or a claim whose answer was lost.
            self._drop(self._persist(lambda: self._store.chunks.give_back_all(self._id)))
            self._run_all()

    def _run_all(self, shorter_than: float = 1e300, paused: Runner | None = None) -> None:
        turn, turn_ends = None, 0.0
        while lease := self._claim(shorter_than, turn if time.monotonic() < turn_ends else None):
            if paused:
                paused.signal(signal.SIGSTOP)
            elif turn is None:
                self._store.queue.wake()  # each wakes one more, so one message reaches them all
            began = time.monotonic()
            self._run(lease)
            if lease.job != turn or began > turn_ends:
                turn, turn_ends = lease.job, began + _TURN_CHUNKS * (time.monotonic() - began)
        if paused and turn:
            paused.signal(signal.SIGCONT)

    def _claim(self, shorter_than: float, prefer: str | None) -> Lease | None:
        with suppress(*UNAVAILABLE):
            return self._store.chunks.claim(
                self._id,
                self._memory,
                shorter_than=shorter_than,
                besides=[lease.job for lease in self._busy],
                prefer=prefer,
            )
        return None

    def _run(self, lease: Lease) -> None:
        runner = self._busy[lease] = self._runner_for(lease)
        try:
            runner.order(job=lease.job, chunk=lease.chunk)
            while (report := runner.report(_LOOK_SECONDS)) is None:
                self._renew()
                if len(self._busy) < _MOST_RUNNERS:
                    self._run_all(FAR_SHORTER * lease.remaining, paused=runner)
        except (EOFError, ConnectionError):
            runner.close()
            self._drop(self._persist(lambda: self._store.chunks.give_back(lease)))
            return
        except BaseException:
            runner.signal(signal.SIGKILL)
            raise
        finally:
            self._busy.pop(lease, None)
        self._idle.append(runner)
        self._record(lease, report)
        self._renew()

    def _record(self, lease: Lease, report: dict[str, Any]) -> None:
        chunks, failed = self._store.chunks, "failure" in report
        if "seconds" in report:
            self._persist(lambda: chunks.complete(lease, report["real_fits"], report["seconds"]))
            return
        outcome = report["failure" if failed else "verdict"]
        if self._persist(lambda: chunks.end(lease, outcome, failed=failed)):
            self._drop([lease.job])
            if failed:
                log.error("run failed", extra={"job": lease.job, "cause": outcome})

    def _runner_for(self, lease: Lease) -> Runner:
        """The one that has this job set up, or else one that holds nothing far more costly."""
        self._idle = [runner for runner in self._idle if not runner.has_died()]
        runner = min(
            self._idle, key=lambda idle: (idle.job != lease.job, idle.job_seconds), default=None
        )
        if runner is None or (
            runner.job != lease.job
            and FAR_SHORTER * runner.job_seconds > lease.remaining
            and len(self._idle) + len(self._busy) < _MOST_RUNNERS
        ):
            runner = self._template.new_runner()
        else:
            self._idle.remove(runner)
        runner.job, runner.job_seconds = lease.job, lease.remaining
        return runner

    def _renew(self) -> None:
        if time.monotonic() - self._renewed < _RENEW_SECONDS:
            return
        self._renewed = time.monotonic()
        with suppress(*UNAVAILABLE):
            for lease, runner in list(self._busy.items()):
                if not self._store.chunks.renew(lease):
                    runner.signal(signal.SIGKILL)
                    del self._busy[lease]

    def _drop(self, ended: list[str]) -> None:
        for job_id in ended:
            self._store.folders.drop_work(job_id)

    @staticmethod
    def _persist(change: Callable[[], Answer]) -> Answer:
        """Work that is done is not thrown away because the database is restarting."""
        pause = 0.25
        while True:
            try:
                return change()
            except UNAVAILABLE as error:
                log.warning("The database did not answer: %s", error.orig)
                time.sleep(pause := min(2 * pause, 2))
