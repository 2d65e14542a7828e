"""The one task: run whichever chunk is next."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import OperationalError

from genewire.errors import GenewireError
from genewire.resample.resampler import Interrupted
from genewire.store import Store
from genewire.store.chunks import Lease
from genewire.store.database import new_id

log = logging.getLogger(__name__)
# Renewing a lease is also how a worker learns that its job was cancelled.
_RENEW_SECONDS = 0.5


class Worker:
    def __init__(self, store: Store) -> None:
        self.store, self.id = store, new_id()

    def run_chunk(self) -> None:
        lease = self.store.chunks.claim(self.id)
        if lease is None:
            return
        try:
            with self._renewing(lease) as lost:
                if lease.joins_results:
                    self._end(lease, self.store.results.join(lease.job).verdict())
                else:
                    self._fit(lease, lost)
        except Interrupted:
            pass
        except OperationalError:
            log.exception("The database did not answer; the chunk returns when its lease ends")
        except Exception as error:
            if self._end(lease, _explain(error), failed=True):
                log.exception("Run %s failed", lease.job)

    def report_alive_forever(self) -> None:
        while True:
            try:
                self.store.chunks.report_alive(self.id)
            except OperationalError:
                log.exception("The database did not answer")
            time.sleep(self.store.settings.lease_seconds / 5)

    def _fit(self, lease: Lease, lost: threading.Event) -> None:
        began = time.monotonic()
        analysis = self.store.results.analysis(lease.job)
        self.store.results.save_chunk(
            lease.job, lease.chunk, analysis.resampler.run(lease.chunk, lost)
        )
        self.store.chunks.complete(lease, analysis.record.plan, time.monotonic() - began)

    def _end(self, lease: Lease, outcome: str, *, failed: bool = False) -> bool:
        ended = self.store.chunks.end(lease, outcome, failed=failed)
        if ended:
            self.store.results.drop_work(lease.job)
        return ended

    @contextmanager
    def _renewing(self, lease: Lease) -> Iterator[threading.Event]:
        lost, finished = threading.Event(), threading.Event()

        def renew() -> None:
            while not finished.wait(_RENEW_SECONDS):
                if not self.store.chunks.renew(lease):
                    lost.set()
                    return

        threading.Thread(target=renew, daemon=True).start()
        try:
            yield lost
        finally:
            finished.set()


def _explain(error: Exception) -> str:
    if isinstance(error, GenewireError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The worker ran out of memory. Run it again with fewer genes."
    if isinstance(error, OSError):
        return f"The run's files could not be read or written: {error.strerror or error}."
    return (
        f"The run failed on a fault in genewire ({type(error).__name__}). The server's "
        "log has the details."
    )
