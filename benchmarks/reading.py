"""A text matrix of 50,000 x 1,000: beside pyarrow, and uploaded while other requests go on."""

import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

from benchmarks.common import peak_megabytes, show, timed
from genewire import read
from tests.support.server import Server

GENES, SAMPLES = 50_000, 1000


def write_matrix(path: Path) -> None:
    rng = np.random.default_rng(0)
    columns = {f"sample{i}": rng.normal(8, 2, GENES).round(4) for i in range(SAMPLES)}
    table = pa.table({"gene": [f"ENSG{i:011d}" for i in range(GENES)], **columns})
    csv.write_csv(table, path, csv.WriteOptions(delimiter="\t"))


def measure(tool: str, path: Path) -> tuple[float, float]:
    if tool == "pyarrow":
        seconds, _ = timed(
            lambda: csv.read_csv(path, parse_options=csv.ParseOptions(delimiter="\t"))
        )
    else:
        seconds, _ = timed(lambda: read(path))
    return seconds, peak_megabytes()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, rows = Path(folder, "matrix.tsv"), []
        write_matrix(path)
        for tool in ("pyarrow", "genewire"):
            with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
                seconds, peaks = zip(
                    *(pool.submit(measure, tool, path).result() for _ in range(3)), strict=True
                )
            rows.append(
                {
                    "tool": tool,
                    "seconds": statistics.median(seconds),
                    "peak MB": max(peaks),
                    "matrix MB": GENES * SAMPLES * 8 / 1e6,
                }
            )
        show(rows)

        with (
            Server(Path(folder, "data")) as server,
            ThreadPoolExecutor(1) as pool,
            path.open("rb") as file,
        ):

            def upload():
                dataset = server.client.post("/api/datasets", files={"file": file}).json()["id"]
                assert server.client.post(f"/api/datasets/{dataset}/preview", json={}).json()[
                    "planned"
                ]

            sending, waits = pool.submit(timed, upload), []
            while not sending.done():
                waits.append(timed(lambda: server.stranger.get("/api/health"))[0])
                time.sleep(0.05)
            backend = peak_megabytes(server.children("backend")[0].pid)
            show(
                [
                    {
                        "upload to data page s": sending.result()[0],
                        "other requests median s": statistics.median(waits),
                        "slowest s": max(waits),
                        "server peak MB": backend,
                    }
                ]
            )


if __name__ == "__main__":
    main()
