"""Room on the data directory's disk.

When it fills up, the embedded tables must still be able to say so. Writing stops a little before
the end, and a reserve file makes way if something else takes that little.
"""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from genewire.archive import whole_file

_RESERVE_BYTES = 2 * 2**20
_LEAST_FREE_BYTES = 2**20


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder, self._reserve = folder, folder / "reserve"

    def free_bytes(self) -> int:
        return shutil.disk_usage(self._folder).free

    def check_room(self, needed: int = 0) -> None:
        spare = _LEAST_FREE_BYTES + _RESERVE_BYTES * (not self._reserve.exists())
        if self.free_bytes() < needed + spare:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def keep_reserve(self) -> None:
        with suppress(OSError):
            if not self._reserve.exists():
                self.check_room()
                with whole_file(self._reserve) as file:
                    file.write(os.urandom(_RESERVE_BYTES))  # a file system may compress zeros

    def release_if_full(self) -> None:
        if self.free_bytes() < _LEAST_FREE_BYTES:
            self._reserve.unlink(missing_ok=True)


def folder_bytes(folder: Path) -> int:
    """Files may go while they are counted."""
    total = 0
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                total += folder_bytes(Path(entry)) if entry.is_dir() else entry.stat().st_size
    return total


def explain_os_error(error: OSError) -> str:
    if error.errno in {errno.ENOSPC, errno.EDQUOT}:
        return (
            f"The server's disk is full ({error.strerror}). Delete data sets or runs that you no "
            "longer need, or ask the server's owner for room, and try again."
        )
    return f"The server's files could not be read or written: {error.strerror or error}."
