"""How soon, and in how much memory, files past the limits are refused."""

import gzip
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.common import peak_megabytes, show
from genewire import LimitError, read

HEADER = "\t".join(["gene", *(f"s{number}" for number in range(1000))]).encode() + b"\n"
MILLION_CELLS = (b"A" + b"\t0" * 1000 + b"\n") * 1000


def refusal(path: Path) -> dict:
    began = time.perf_counter()
    try:
        read(path)
    except LimitError as error:
        seconds = time.perf_counter() - began
        return {"seconds": seconds, "peak MB": peak_megabytes(), "message": str(error)[:60]}
    raise AssertionError(f"{path.name} was not refused")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("large.tsv", "cells.tsv.gz", "unpacked.tsv.gz")]
        with paths[0].open("wb") as file:
            file.truncate(3 * 10**9)
        for path, millions in zip(paths[1:], (300, 5000), strict=True):
            path.write_bytes(gzip.compress(HEADER) + gzip.compress(MILLION_CELLS) * millions)
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            show(list(pool.map(refusal, paths)))


if __name__ == "__main__":
    main()
