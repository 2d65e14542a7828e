"""One worker process, which runs one chunk at a time. Nothing forks, on any platform."""

import threading
import warnings

from celery.exceptions import SecurityWarning

from genewire.lifeline import end_with_parent
from genewire.settings import Settings
from genewire.store import Store
from genewire.store.queue import TASK
from genewire.warmup import SCORES, warm_up
from genewire_worker.tasks import Worker


def main() -> None:
    end_with_parent()
    # Celery's warning about root concerns pickled messages, which are never accepted here.
    warnings.simplefilter("ignore", SecurityWarning)
    store = Store(Settings())
    worker = Worker(store)
    for score in SCORES:
        warm_up(score)

    def run_chunk() -> None:
        worker.run_chunk()

    store.queue.celery.task(name=TASK)(run_chunk)
    threading.Thread(target=worker.report_alive_forever, daemon=True).start()
    store.queue.celery.Worker(
        hostname=worker.id,
        pool="solo",
        concurrency=1,
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


if __name__ == "__main__":
    main()
