"""Cancelling, overtaking, scaling and the cost of a chunk, on a real server of each set-up."""

import statistics
import time
from contextlib import suppress

import psutil

from benchmarks.common import timed
from genewire.simulate import simulate
from tests.support.lab import SET_UPS
from tests.support.server import wait_for
from tests.support.shared import YEAST

QUIET = {"log_level": "error"}


def for_each_set_up(measure):
    return lambda bench: ({"Set-up": name, **measure(name, bench.folder)} for name in SET_UPS)


def run(server, dataset, **options) -> float:
    def work():
        job = server.submit(dataset, "bayes", **options)
        with server.client.stream("GET", f"/api/jobs/{job}/events") as events:
            *_, last = (line for line in events.iter_lines() if line.startswith("data:"))
        assert '"done"' in last, last

    return timed(work)[0]


def yeast(server) -> str:
    wait_for(lambda: f"genewire_workers {len(server.children('worker'))}" in metrics(server))
    return server.upload(YEAST / "expression.tsv").json()["id"]


def metrics(server) -> str:
    return server.client.get("/api/metrics").text


def cores_in_use(server, seconds=0.1) -> float:
    def spent():
        found = {}
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                found[process.pid] = sum(process.cpu_times()[:2])
        return found

    processes = [p for w in server.children("worker") for p in [w, *w.children(recursive=True)]]
    before = spent()
    time.sleep(seconds)
    return sum(after - before[pid] for pid, after in spent().items()) / seconds


@for_each_set_up
def sharing(name: str, folder) -> dict:
    """The large job has 20,000 genes and 500 samples. Its first 10 s or more are one set-up."""
    if not (folder / "genome").exists():
        simulate(genes=20_000, samples=500).save(folder / "genome")
    small_jobs = {
        "100 genes": {"max_genes": 100, "resamples": 50, "shuffles": 2},
        "800 genes": {"resamples": 40, "shuffles": 1},
    }
    row = {}
    with SET_UPS[name](folder / f"sharing-{name}", workers=2, **QUIET) as server:
        small, large = yeast(server), server.upload(folder / "genome/expression.tsv").json()["id"]

        def time_small(moment):
            for size, options in small_jobs.items():
                times = [run(server, small, **options) for _ in range(3)]
                row[f"{size}, {moment}"] = round((min if moment == "alone" else max)(times), 2)

        time_small("alone")
        job = server.submit(large, "bayes", max_genes=0)
        time.sleep(1)
        time_small("behind")
        cancels = []
        for delay in (0, 1.2, 2.4):
            time.sleep(delay)
            assert cores_in_use(server, 0.3) > 0.5
            began = time.monotonic()
            server.client.post(f"/api/jobs/{job}/cancel")
            wait_for(lambda: cores_in_use(server) < 0.25, pause=0)
            cancels.append(time.monotonic() - began)
            job = server.submit(large, "bayes", max_genes=0)
        row["Cancelling"] = round(max(cancels), 2)
    return row


@for_each_set_up
def scaling(name: str, folder) -> dict:
    """The yeast example with 1,000 resamples: the better of two runs."""
    seconds = {}
    for workers in (1, 2):
        with SET_UPS[name](folder / f"{workers}-{name}", workers=workers, **QUIET) as server:
            dataset = yeast(server)
            seconds[workers] = min(run(server, dataset, resamples=1000) for _ in range(2))
    return {
        "One worker": seconds[1],
        "Two workers": seconds[2],
        "Ratio": f"{seconds[1] / seconds[2]:.2f}",
    }


@for_each_set_up
def coordination(name: str, folder) -> dict:
    """The tables' work for a chunk, one call after another, with no fitting in between."""
    from genewire.data.reading import ReadOptions
    from genewire.settings import Settings
    from genewire.store.companions import Upload
    from genewire.store.setup import set_up
    from tests.support.services import Postgres

    with Postgres() as postgres, (YEAST / "expression.tsv").open("rb") as file:
        url = postgres.new_database() if name == "redis" else None
        store = set_up(Settings(data_dir=folder / f"chunks-{name}", database_url=url))
        dataset = store.datasets.add(Upload("yeast.tsv", file), {}, ReadOptions())
        for _ in range(20):
            job = store.jobs.submit(dataset.id, "bayes", {"resamples": 2000})
        calls = {"claim": [], "look": [], "renew": [], "complete": []}
        for _ in range(500):
            seconds, lease = timed(lambda: store.chunks.claim("worker"))
            calls["claim"].append(seconds)
            calls["look"].append(timed(lambda: store.chunks.claim("worker", shorter_than=0))[0])
            calls["renew"].append(timed(lambda lease=lease: store.chunks.renew(lease))[0])
            done = timed(lambda lease=lease: store.chunks.complete(lease, job.plan.real_fits, 0.4))
            calls["complete"].append(done[0])
        store.engine.dispose()
    return {f"{call.title()}, ms": 1000 * statistics.mean(times) for call, times in calls.items()}
