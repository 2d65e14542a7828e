"""What the server does unasked: put back lost chunks, and clear away what is no longer needed."""

import logging
import threading
import time

from genewire.store import Store
from genewire.store.database import UNAVAILABLE
from genewire.store.tables import ACTIVE

log = logging.getLogger(__name__)
_SWEEP_SECONDS = 1.0
_TIDY_SECONDS = 60.0


def keep_up(store: Store, stopping: threading.Event) -> None:
    sweep_from = tidy_from = 0.0
    while not stopping.wait(_SWEEP_SECONDS):
        try:
            if time.monotonic() >= sweep_from:
                for job_id in store.chunks.recover():
                    store.folders.drop_work(job_id)
            if time.monotonic() >= tidy_from:
                tidy(store)
                tidy_from = time.monotonic() + _TIDY_SECONDS
        except UNAVAILABLE as error:
            log.warning("The database did not answer: %s", error.orig)
            # Nor could the workers renew their leases. They get the time to do so.
            sweep_from = time.monotonic() + store.settings.lease_seconds
        except Exception:
            log.exception("Checking on the workers failed")


def tidy(store: Store) -> None:
    # A kill can come between the end of a run and the removal of its working files.
    for job in store.jobs.among(store.folders.with_work()):
        if job.state not in ACTIVE:
            store.folders.drop_work(job.id)
    store.folders.sweep()
    store.shares.drop_expired()
    store.workers.forget_silent()
    store.queue.prune()
    store.disk.keep_reserve()
