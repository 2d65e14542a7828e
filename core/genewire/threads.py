"""Keeping linear algebra on one thread.

Work is spread over cores by resample. More threads inside each would overload the machine, and
could change the order of sums, and with it the last digit of a result.
"""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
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


def _on_a_thread(work: Callable[[], Any]) -> Any:
    """threadpoolctl lets the first thread that sets a limit keep OpenBLAS for as long as it lives,
    and silently ignores the others. So limits are set from a thread that ends at once."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


@contextmanager
def single_threaded() -> Iterator[None]:
    """The limit is process-wide, so it is lifted only when the last thread leaves."""
    global _users, _limit
    with _lock:
        if not _users:
            _limit = _on_a_thread(lambda: _controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _on_a_thread(_limit.restore_original_limits)
