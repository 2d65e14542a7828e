"""Fifty viewers while twenty jobs are queued: `python -m benchmarks.viewers [SET-UP]...`.

Each viewer holds a job's event stream open, and reads twice a second on average, from a mix of
what the pages ask for: half as a member, half through a share link.
"""

import http.client
import random
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.common import show
from tests.support.lab import SET_UPS
from tests.support.shared import YEAST

VIEWERS, JOBS, SECONDS = 50, 20, 20


def view(server, headers, active, link, genes, seed) -> list[tuple[str, float, int]]:
    rng, reads = random.Random(seed), []
    stream, connection = (http.client.HTTPConnection("127.0.0.1", server.port) for _ in range(2))
    stream.request("GET", f"/api/jobs/{active}/events", headers=headers)
    events = stream.getresponse()
    assert events.status == 200
    ends = time.monotonic() + SECONDS
    while time.monotonic() < ends:
        time.sleep(rng.uniform(0, 1))
        path = rng.choice(
            [
                "/api/datasets",
                "/api/jobs",
                f"/api/jobs/{active}",
                f"/api/jobs/{active}/provisional",
                f"/api/shared/{link}/about",
                f"/api/shared/{link}/network",
                f"/api/shared/{link}/dominance",
                f"/api/shared/{link}/profile?gene={rng.choice(genes)}",
            ]
        )
        began = time.perf_counter()
        connection.request("GET", path, headers={} if "/shared/" in path else headers)
        response = connection.getresponse()
        response.read()
        kind = path.partition("?")[0].replace(active, "ID").replace(link, "ID")
        reads.append((kind, time.perf_counter() - began, response.status))
    stream.close()
    return reads


def measure(name: str, folder: Path) -> list[dict]:
    with SET_UPS[name](folder / name, workers=2, log_level="error") as server:
        server.client = server.invite("viewer")[1]
        headers = {"Authorization": server.client.headers["Authorization"]}
        dataset = server.upload(YEAST / "expression.tsv").json()["id"]
        done = server.finish(server.submit(dataset))["id"]
        link = server.client.post(f"/api/jobs/{done}/shares", json={"with_values": True}).json()
        genes = [row.split("\t")[0] for row in server.edges(done).decode().splitlines()[1:3000]]
        jobs = [server.submit(dataset, seed=seed) for seed in range(JOBS)]
        with ThreadPoolExecutor(VIEWERS) as pool:
            viewers = pool.map(
                lambda n: view(server, headers, jobs[n % JOBS], link["id"], genes, n),
                range(VIEWERS),
            )
            kinds = defaultdict(list)
            for kind, *read in (read for reads in viewers for read in reads):
                kinds[kind].append(read)
                kinds["all"].append(read)
        states = [server.job(job)["state"] for job in jobs]
    assert "failed" not in states and states.count("done") < JOBS
    return [
        {"set-up": name, "read": kind, "reads": len(reads)}
        | {"errors": sum(status != 200 for _, status in reads)}
        | {f"p{p} ms": round(1000 * np.percentile([s for s, _ in reads], p)) for p in (50, 95, 100)}
        for kind, reads in sorted(kinds.items())
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or SET_UPS:
            show(measure(name, Path(folder)))


if __name__ == "__main__":
    main()
