"""Starting the command and the server."""

import statistics
import subprocess
import sys

from benchmarks.speed.bench import seconds_of
from tests.support.server import Server

_RUNS = 5


def _serve(bench, number: int) -> tuple[float, float]:
    server = Server(bench.folder / f"started-{number}", log=subprocess.DEVNULL)
    matrix = bench.simulated("steady", "small")["file"]
    try:
        ready = seconds_of(server.start)
        return ready, ready + seconds_of(
            lambda: server.edges(server.submit(server.upload(matrix).json()["id"], resamples=0))
        )
    finally:
        server.stop()


def starting(bench):
    files, importing = bench.simulated("steady", "small"), "from genewire import infer"
    ready, answered = zip(*(_serve(bench, number) for number in range(_RUNS)), strict=True)
    works = {
        "`genewire --help`": lambda: bench.command("--help"),
        "`genewire settings`": lambda: bench.command("settings"),
        "`genewire simulate`": lambda: bench.command(
            "simulate", "--overwrite", out=bench.folder / "made"
        ),
        f"`{importing}`": lambda: seconds_of(
            subprocess.check_call, [sys.executable, "-c", importing]
        ),
        "`genewire infer`, 20 genes on defaults": lambda: bench.infer(files),
    }
    runs = {what: [work() for _ in range(_RUNS)] for what, work in works.items()}
    runs["`genewire serve`, until ready"] = ready
    runs["The same, until one fit of an upload is done"] = answered
    for what, times in runs.items():
        yield {"What": what, "Median": statistics.median(times), "Slowest": max(times)}
