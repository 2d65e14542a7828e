"""The broker. Its messages only wake workers; the tables say what there is to do."""

import sqlite3
from contextlib import closing

from celery import Celery
from kombu.transport.sqlalchemy import Transport

from genewire.settings import Settings

TASK = "genewire.run_chunk"
# As a transport option this would reach create_engine, which refuses it.
Transport.polling_interval = 0.05


class Queue:
    def __init__(self, settings: Settings) -> None:
        self._embedded = None if settings.broker_url else settings.data_dir / "broker.sqlite"
        broker = settings.broker_url or f"sqla+sqlite:///{self._embedded}"
        self.celery = Celery("genewire", broker=broker, set_as_current=False)
        self.celery.conf.update(
            task_ignore_result=True,
            task_acks_late=True,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            broker_connection_retry_on_startup=True,
        )

    def wake(self) -> None:
        self.celery.send_task(TASK, ignore_result=True)

    def prune(self) -> None:
        """The embedded broker never deletes the messages that it has delivered."""
        if self._embedded:
            with closing(sqlite3.connect(self._embedded, timeout=30)) as broker, broker:
                broker.execute("DELETE FROM kombu_message WHERE NOT visible")
