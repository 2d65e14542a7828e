"""Timing, tables and the shared data."""

import resource
import sys
import time
from pathlib import Path

import pandas as pd

from tests.support.shared import SHARED


def shared(path: str) -> Path:
    if not (SHARED / path).exists():
        sys.exit(f"Skipped: this benchmark needs ../shared/{path}.")
    return SHARED / path


def timed(work):
    """Seconds on the clock, and the result."""
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def peak_megabytes(pid="self") -> float:
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def show(rows) -> None:
    print(pd.DataFrame(rows).to_string(index=False, float_format="{:.6g}".format), "\n", flush=True)
