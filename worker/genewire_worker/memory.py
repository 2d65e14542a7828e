"""How much memory a worker has for a job."""

import os
from contextlib import suppress
from pathlib import Path

from genewire.settings import Settings

_PROGRAM_BYTES = 300e6
# A container's limit, in the second and the first version of control groups.
_LIMITS = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"]


def memory_for_jobs(settings: Settings, rank: int) -> float:
    """A machine's first worker may use all its memory, the second half, the third a third. So a
    large job runs on as many workers as fit side by side, and on no more."""
    if settings.worker_memory is not None:
        return settings.worker_memory
    total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for path in _LIMITS:
        with suppress(OSError, ValueError):
            total = min(total, int(Path(path).read_text()))
    share = total / (rank + 1)
    return max(share - _PROGRAM_BYTES, share / 10)
