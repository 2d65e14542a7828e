"""Keeping linear algebra on one thread.

Work is spread over cores by resample. More threads inside each would overload the machine, and
could change the order of sums, and with it the last digit of a result.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_users = 0
_limit: Any = None


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _controller() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (it loads a BLAS of its own, which the kernels use)

    return ThreadpoolController()


@contextmanager
def single_threaded() -> Iterator[None]:
    """The limit is process-wide, so it is lifted only when the last thread leaves."""
    global _users, _limit
    with _lock:
        if not _users:
            _limit = _controller().limit(limits=1, user_api="blas")
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.restore_original_limits()
