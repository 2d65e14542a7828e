"""Faults at random moments of a job, which must end by itself with the undisturbed edge table.

`python -m benchmarks.faults [EACH] [SET-UP]` causes each kind EACH times: 10 makes 100 in all.
"""

import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import genewire
from benchmarks.common import show
from tests.support.faults import FAULTS
from tests.support.lab import SET_UPS
from tests.support.server import wait_for
from tests.support.shared import YEAST

OPTIONS = {"resamples": 80, "shuffles": 2, "max_genes": 300}


def interrupt(server, dataset, fault) -> str:
    """A job that `fault` hit at a random point of its progress, before it had ended."""
    while True:
        job, point = server.submit(dataset, **OPTIONS), random.uniform(0, 0.9)
        wait_for(lambda job=job, point=point: server.job(job)["progress"] >= point, pause=0.02)
        time.sleep(random.uniform(0, 0.05))
        if server.job(job)["state"] != "done":
            fault(server)
            return job


def measure(name: str, each: int, folder: Path) -> list[dict]:
    genewire.infer(YEAST / "expression.tsv", **OPTIONS).save(folder / "undisturbed.tsv")
    faults, results = FAULTS[name] * each, defaultdict(list)
    random.shuffle(faults)
    with SET_UPS[name](folder / name, workers=2, lease_seconds=4) as server:
        dataset = server.upload(YEAST / "expression.tsv").json()["id"]
        for fault in faults:
            job, began = interrupt(server, dataset, fault), time.monotonic()
            ended = server.finish(job)
            seconds = time.monotonic() - began
            same = (
                not ended["error"]
                and server.edges(job) == (folder / "undisturbed.tsv").read_bytes()
            )
            results[fault.__name__].append((same, seconds))
            print(name, fault.__name__, same, f"{seconds:.1f} s", ended["error"], file=sys.stderr)
    return [
        {
            "set-up": name,
            "fault": fault,
            "times": len(outcomes),
            "same table": sum(same for same, _ in outcomes),
            "median s": round(statistics.median(seconds for _, seconds in outcomes), 1),
            "most s": round(max(seconds for _, seconds in outcomes), 1),
        }
        for fault, outcomes in sorted(results.items())
    ]


def main() -> None:
    random.seed(0)
    each = int(sys.argv[1]) if sys.argv[1:] else 10
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            row for name in sys.argv[2:] or SET_UPS for row in measure(name, each, Path(folder))
        ]
    show(rows)
    sys.exit(any(row["same table"] < row["times"] for row in rows))


if __name__ == "__main__":
    main()
