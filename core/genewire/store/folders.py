"""Keeping the folders of data sets and runs in step with their rows, whenever a process is killed.

A folder is marked while it changes, and only a marked one is ever cleared away. That the tables do
not list a folder is no proof of waste: they may be the wrong tables, or await a restore.
"""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Engine, Table, select

from genewire.store.database import UNAVAILABLE
from genewire.store.tables import metadata

WORK = "work"
"""The folder, within a run's own, of what it needs only until it ends."""


class Folders:
    def __init__(self, engine: Engine, root: Path) -> None:
        self._engine, self._root, self._marks = engine, root, root / "changing"

    @contextmanager
    def changing(self, table: Table, *ids: str) -> Iterator[None]:
        """Afterwards, each of these folders is either listed in the table or gone."""
        marks = [self._marks / f"{table.name}.{key}" for key in ids]
        with ExitStack() as stack:
            with suppress(OSError):  # deleting must work on a full disk
                stack.enter_context(self._locked(fcntl.LOCK_SH))
                for mark in marks:
                    mark.touch()
            try:
                yield
            finally:
                # A commit that was not answered may have happened. The sweep will find out.
                with suppress(*UNAVAILABLE):
                    for mark in marks:
                        self._settle(mark)

    def sweep(self) -> None:
        """Finish for processes that died. While any change is under way, it waits its next turn."""
        with suppress(OSError), self._locked(fcntl.LOCK_EX | fcntl.LOCK_NB):
            for mark in list(self._marks.glob("[a-z]*.?*")):
                # A run's unfinished files are its workers' own.
                if mark.stem == "datasets":
                    for cut_short in self._folder(mark).glob(".*.part"):
                        cut_short.unlink()
                self._settle(mark)

    def with_work(self) -> list[str]:
        return [path.parent.name for path in self._root.glob(f"jobs/*/{WORK}")]

    def drop_work(self, job_id: str) -> None:
        folder = self._root / "jobs" / job_id
        shutil.rmtree(folder / WORK, ignore_errors=True)
        for cut_short in folder.glob(".*.part"):
            cut_short.unlink(missing_ok=True)

    @contextmanager
    def _locked(self, how: int) -> Iterator[None]:
        self._marks.mkdir(exist_ok=True)
        with (self._marks / "lock").open("a+") as file:
            fcntl.flock(file, how)
            yield

    def _folder(self, mark: Path) -> Path:
        return self._root / mark.stem / mark.suffix[1:]

    def _settle(self, mark: Path) -> None:
        folder, key = self._folder(mark), metadata.tables[mark.stem].c.id
        with self._engine.connect() as connection:
            listed = connection.scalar(select(key).where(key == folder.name))
        if not listed:
            shutil.rmtree(folder, ignore_errors=True)
        mark.unlink(missing_ok=True)
