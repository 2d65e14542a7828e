"""Fifty viewers while twenty jobs are queued.

Each viewer holds a job's event stream open, and reads twice a second on average, from a mix of
what the pages ask for: half as a member, half through a share link.
"""

import http.client
import random
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.speed.scheduling import for_each_set_up
from tests.support.lab import SET_UPS
from tests.support.shared import YEAST

VIEWERS, JOBS, SECONDS = 50, 20, 20


def view(server, headers, active, link, genes, seed) -> list[tuple[float, int]]:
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
        reads.append((time.perf_counter() - began, response.status))
    stream.close()
    return reads


@for_each_set_up
def viewers(name: str, folder) -> dict:
    with SET_UPS[name](folder / name, workers=2, log_level="error") as server:
        server.client = server.invite("viewer")[1]
        headers = {"Authorization": server.client.headers["Authorization"]}
        dataset = server.upload(YEAST / "expression.tsv").json()["id"]
        done = server.finish(server.submit(dataset, "bayes"))["id"]
        link = server.client.post(f"/api/jobs/{done}/shares", json={"with_values": True}).json()
        genes = [row.split("\t")[0] for row in server.edges(done).decode().splitlines()[1:3000]]
        jobs = [server.submit(dataset, "bayes", seed=seed) for seed in range(JOBS)]
        with ThreadPoolExecutor(VIEWERS) as pool:
            each = pool.map(
                lambda n: view(server, headers, jobs[n % JOBS], link["id"], genes, n),
                range(VIEWERS),
            )
            reads = [read for own in each for read in own]
        states = [server.job(job)["state"] for job in jobs]
    assert "failed" not in states and states.count("done") < JOBS
    median, high, most = 1000 * np.percentile([seconds for seconds, _ in reads], [50, 95, 100])
    return {
        "Reads": len(reads),
        "Errors": sum(status != 200 for _, status in reads),
        "Median, ms": median,
        "95th percentile": high,
        "Slowest": most,
    }
