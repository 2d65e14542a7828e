"""The largest files: one that is read, and those that are refused."""

import gzip
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from pyarrow import csv

from benchmarks.common import peak_megabytes
from benchmarks.speed.bench import apart, seconds_of
from benchmarks.speed.formats import text, write
from genewire import LimitError, read
from tests.support.server import Server

_HEADER = "\t".join(["gene", *(f"s{number}" for number in range(1000))]).encode() + b"\n"
_MILLION_CELLS = (b"A" + b"\t0" * 1000 + b"\n") * 1000


def _read_by_pyarrow(path: Path) -> None:
    csv.read_csv(path, parse_options=csv.ParseOptions(delimiter="\t"))


def _refuse(path: Path) -> None:
    try:
        read(path)
    except LimitError:
        return
    raise AssertionError("the file was not refused")


def _cost(work, path: Path) -> dict:
    return {"Seconds": seconds_of(work, path), "Peak MB": peak_megabytes()}


def _upload(server, path: Path) -> None:
    with path.open("rb") as file:
        dataset = server.client.post("/api/datasets", files={"file": file}).json()["id"]
    assert server.client.post(f"/api/datasets/{dataset}/preview", json={}).json()["planned"]


def largest_file(bench):
    rng, genes = np.random.default_rng(0), [f"ENSG{number:011d}" for number in range(50_000)]
    columns = {f"sample{number}": rng.normal(8, 2, len(genes)).round(4) for number in range(1000)}
    path = write(bench.folder / "largest.tsv", text({"gene": genes, **columns}))
    for name, work in {"`genewire.read`": read, "`pyarrow.csv.read_csv`": _read_by_pyarrow}.items():
        costs = sorted((apart(_cost, work, path) for _ in range(3)), key=lambda c: c["Seconds"])
        yield {"What": name, **costs[1]}
    with (
        Server(bench.folder / "largest", log=subprocess.DEVNULL) as server,
        ThreadPoolExecutor(1) as pool,
    ):
        server.finish(
            server.submit(server.client.post("/api/examples/yeast").json()["id"], resamples=0)
        )
        sending, waits = pool.submit(seconds_of, _upload, server, path), []
        while not sending.done():
            waits.append(seconds_of(server.stranger.get, "/api/health"))
            time.sleep(0.05)
        peak = peak_megabytes(server.children("backend")[0].pid)
    yield {"What": "From upload to the data page", "Seconds": sending.result(), "Peak MB": peak}
    yield {"What": "Other requests meanwhile: the median", "Seconds": statistics.median(waits)}
    yield {"What": "The slowest of them", "Seconds": max(waits)}


def refusals(bench):
    with (path := bench.folder / "refused").open("wb") as file:
        file.truncate(3 * 10**9)
    yield {"File": "3 GB", **apart(_cost, _refuse, path)}
    for name, millions in {"300 million cells": 300, "Unpacks to 10 GB": 5000}.items():
        write(path, gzip.compress(_HEADER) + gzip.compress(_MILLION_CELLS) * millions)
        yield {"File": name, **apart(_cost, _refuse, path)}
