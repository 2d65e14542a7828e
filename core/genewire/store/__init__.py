"""Data sets, runs and share links, kept in tables and files. The server and workers share this."""

from genewire.settings import Settings
from genewire.store.chunks import Chunks
from genewire.store.database import connect
from genewire.store.datasets import Datasets
from genewire.store.jobs import Jobs
from genewire.store.queue import Queue
from genewire.store.results import Results
from genewire.store.shares import Shares


class Store:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.engine = connect(settings)
        self.queue = Queue(settings)
        self.results = Results(settings.data_dir / "jobs")
        self.datasets = Datasets(self.engine, settings.data_dir / "datasets")
        self.jobs = Jobs(self.engine, self.datasets, self.results, self.queue)
        self.chunks = Chunks(self.engine, self.queue, settings.lease_seconds)
        self.shares = Shares(self.engine)

    def delete_dataset(self, dataset_id: str) -> None:
        """Delete a data set with its runs and their links."""
        for job in self.jobs.all(dataset_id):
            self.jobs.delete(job.id)
        self.datasets.delete(dataset_id)
