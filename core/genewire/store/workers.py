"""The workers that have reported lately, and the memory that each has for a job."""

from sqlalchemy import Connection, Engine, func, select

from genewire.errors import size
from genewire.store.columns import Now
from genewire.store.tables import chunks, workers

# A worker that is only restarting still counts in what the server can take on.
_REMEMBERED_SECONDS = 600


def most_memory(connection: Connection) -> float | None:
    """None if no worker is known."""
    memory: float | None = connection.scalar(select(func.max(workers.c.memory)))
    return memory


def too_large(needed: float, memory: float) -> str:
    return (
        f"This run needs about {size(needed)} of memory, and the largest worker has "
        f"{size(memory)}. Analyse fewer genes (lower max_genes, or give a gene list) or fewer "
        "samples, or ask the server's owner for a larger worker."
    )


class Workers:
    def __init__(self, engine: Engine, lease_seconds: float) -> None:
        self._engine, self._alive = engine, workers.c.seen > Now() - lease_seconds

    def report_alive(self, worker: str, host: str, memory: float) -> None:
        with self._engine.begin() as connection:
            known = workers.update().where(workers.c.id == worker).values(seen=Now())
            if not connection.execute(known).rowcount:
                connection.execute(
                    workers.insert().values(id=worker, seen=Now(), host=host, memory=memory)
                )

    def count(self, host: str | None = None) -> int:
        query = select(func.count()).where(self._alive, *[workers.c.host == host] * bool(host))
        with self._engine.connect() as connection:
            return connection.execute(query).scalar_one()

    def forget_silent(self) -> None:
        with self._engine.begin() as connection:
            connection.execute(workers.delete().where(workers.c.seen < Now() - _REMEMBERED_SECONDS))

    def dismiss(self, prefix: str = "") -> None:
        """Those whose id begins so were stopped from outside: their chunks are not to blame."""
        held = chunks.update().where(chunks.c.worker.startswith(prefix))
        with self._engine.begin() as connection:
            connection.execute(held.values(worker=None, lease_ends=None))
            connection.execute(workers.delete().where(workers.c.id.startswith(prefix)))
