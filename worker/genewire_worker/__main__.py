"""One worker, which keeps one core busy: `python -m genewire_worker ID RANK`."""

import logging
import socket
import sys
import threading
import time
import warnings
from collections.abc import Callable

from celery import signals
from celery.exceptions import SecurityWarning

from genewire.lifeline import end_with_parent
from genewire.loading import loading
from genewire.logs import start_logging
from genewire.settings import Settings
from genewire.store import Store
from genewire.store.database import UNAVAILABLE
from genewire.store.queue import TASK
from genewire_worker.memory import memory_for_jobs
from genewire_worker.runners import Serve, Template
from genewire_worker.tasks import Worker

log = logging.getLogger("genewire_worker")
# Makes up for messages that were lost, or never sent.
_LOOK_SECONDS = 1.0


def main(worker_id: str, rank: int) -> None:
    settings = Settings()
    start_logging(settings)
    # Celery leaves the log alone if anything listens to this.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    # Celery's warning about root concerns pickled messages, which are never accepted here.
    warnings.simplefilter("ignore", SecurityWarning)
    template = Template(lambda: _load(settings))
    end_with_parent()

    store, memory = Store(settings), memory_for_jobs(settings, rank)
    worker = Worker(store, template, worker_id, memory)
    _repeat(
        lambda: store.workers.report_alive(worker_id, socket.gethostname(), memory),
        settings.lease_seconds / 5,
    )
    _repeat(worker.work, _LOOK_SECONDS)

    def run_chunks() -> None:
        worker.work()

    store.queue.celery.task(name=TASK)(run_chunks)
    log.info("worker ready", extra={"worker": worker_id, "memory": int(memory)})
    store.queue.celery.Worker(
        hostname=worker_id,
        pool="solo",
        concurrency=1,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def _load(settings: Settings) -> Serve:
    with loading():
        from genewire.warmup import SCORES, warm_up
        from genewire_worker.fitting import Fitting

        for score in SCORES:
            warm_up(score)
    return Fitting(settings.data_dir).serve


def _repeat(action: Callable[[], None], pause: float) -> None:
    def forever() -> None:
        while True:
            try:
                action()
            except UNAVAILABLE as error:
                log.warning("The database did not answer: %s", error.orig)
            except Exception:
                log.exception("fault in a worker")
            time.sleep(pause)

    threading.Thread(target=forever, daemon=True).start()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
