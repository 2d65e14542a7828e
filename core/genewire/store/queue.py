"""The broker. Its messages only wake workers; the tables say what there is to do."""

import logging
import sqlite3
from contextlib import closing, suppress
from importlib.util import find_spec

from celery import Celery
from kombu.transport.sqlalchemy import Transport

from genewire.errors import OptionError
from genewire.settings import Settings
from genewire.store.database import EXTRA_NEEDED

log = logging.getLogger(__name__)
TASK = "genewire.run_chunk"
# As a transport option this would reach create_engine, which refuses it.
Transport.polling_interval = 0.05
_REDIS_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0}


class Queue:
    def __init__(self, settings: Settings) -> None:
        self._embedded = None if settings.broker_url else settings.data_dir / "broker.sqlite"
        broker = settings.broker_url or f"sqla+sqlite:///{self._embedded}"
        redis = broker.startswith("redis")
        if redis and not find_spec("redis"):
            raise OptionError(f"GENEWIRE_BROKER_URL names Redis. {EXTRA_NEEDED}")
        self.celery = Celery("genewire", broker=broker, set_as_current=False)
        self.celery.conf.update(
            task_ignore_result=True,
            task_acks_late=True,
            task_publish_retry_policy={"max_retries": 1, "interval_start": 0},
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            broker_transport_options=_REDIS_OPTIONS if redis else {},
        )

    def wake(self) -> None:
        """A message that cannot be sent costs a moment, since idle workers also look for work."""
        try:
            self.celery.send_task(TASK, ignore_result=True)
        except Exception as error:
            log.warning("The broker did not take a message: %s", error)

    def prune(self) -> None:
        """The embedded broker never deletes the messages that it has delivered."""
        if self._embedded:
            with (
                suppress(sqlite3.OperationalError),
                closing(sqlite3.connect(self._embedded, timeout=30)) as broker,
                broker,
            ):
                broker.execute("DELETE FROM kombu_message WHERE NOT visible")
