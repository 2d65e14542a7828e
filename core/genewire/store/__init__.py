"""Data sets, runs and share links, kept in tables and files. The server and workers share this."""

import logging
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Self

from sqlalchemy import event, select

from genewire.settings import Settings
from genewire.store import tables
from genewire.store.chunks import Chunks
from genewire.store.database import connect, exclusive
from genewire.store.disk import Disk
from genewire.store.folders import Folders
from genewire.store.members import Members
from genewire.store.queue import Queue
from genewire.store.quotas import Quotas
from genewire.store.shares import Shares
from genewire.store.workers import Workers

if TYPE_CHECKING:
    from genewire.store.datasets import Datasets
    from genewire.store.jobs import Jobs
    from genewire.store.results import Results

log = logging.getLogger(__name__)


class Store:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.engine = connect(settings)
        self.disk = Disk(settings.data_dir)
        event.listen(self.engine, "handle_error", lambda _: self.disk.release_if_full())
        self.queue = Queue(settings)
        self.members = Members(self.engine)
        self.quotas = Quotas(self.engine, settings, self.disk)
        self.folders = Folders(self.engine, settings.data_dir)
        self.workers = Workers(self.engine, settings.lease_seconds)
        self.chunks = Chunks(self.engine, settings.lease_seconds)
        self.shares = Shares(self.engine, self.quotas)

    # These three import the science, which a process that needs only the tables does not wait for.
    @cached_property
    def results(self) -> "Results":
        from genewire.store.results import Results

        return Results(self.settings.data_dir / "jobs")

    @cached_property
    def datasets(self) -> "Datasets":
        from genewire.store.datasets import Datasets

        return Datasets(self.engine, self.settings.data_dir / "datasets", self.quotas, self.folders)

    @cached_property
    def jobs(self) -> "Jobs":
        from genewire.store.jobs import Jobs

        return Jobs(self.engine, self.datasets, self.results, self.queue, self.quotas, self.folders)

    def seen_by(self, member: str) -> Self:
        """The same store, in which other members' data sets, runs and links do not exist."""
        datasets, jobs = self.datasets.seen_by(member), self.jobs.seen_by(member)
        seen = copy(self)
        seen.datasets, seen.jobs, seen.shares = datasets, jobs, self.shares.seen_by(member)
        return seen

    def delete_dataset(self, dataset_id: str) -> None:
        """Delete a data set with its runs and their links."""
        for job in self.jobs.all(self.datasets.get(dataset_id).id):
            self.jobs.delete(job.id)
        self.datasets.delete(dataset_id)

    def remove_member(self, member_id: str, *, delete_data: bool = False) -> None:
        """Shut a member out, with their links and active runs. Their data passes to the owner."""
        self.members.renew(member_id)
        theirs = self.seen_by(member_id)
        for job in theirs.jobs.all():
            if job.state in tables.ACTIVE:
                theirs.jobs.cancel(job.id)
        for dataset in theirs.datasets.all() if delete_data else []:
            theirs.delete_dataset(dataset.id)
        runs = select(tables.jobs.c.id).where(tables.jobs.c.member == member_id)
        with exclusive(self.engine) as connection:
            connection.execute(tables.shares.delete().where(tables.shares.c.job.in_(runs)))
            for table in (tables.datasets, tables.jobs):
                connection.execute(
                    table.update().where(table.c.member == member_id).values(member=tables.OWNER)
                )
            connection.execute(tables.members.delete().where(tables.members.c.id == member_id))
        log.info("member removed", extra={"member": member_id})
