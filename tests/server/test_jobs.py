"""Jobs under cancellation, kills and restarts, on a server of their own."""

import shutil

import psutil
import pytest

import genewire
from tests.support.server import Server, wait_for
from tests.support.shared import YEAST

OPTIONS = {"resamples": 150, "shuffles": 1, "max_genes": 500}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("faults"), workers=2, lease_seconds=3) as running:
        yield running


@pytest.fixture(scope="module")
def dataset(server):
    return server.upload(YEAST / "expression.tsv").json()["id"]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    path = tmp_path_factory.mktemp("undisturbed") / "edges.tsv"
    genewire.infer(YEAST / "expression.tsv", **OPTIONS).save(path)
    return path.read_bytes()


def started(server, dataset, **options):
    job = server.submit(dataset, **options)
    wait_for(lambda: server.job(job)["resamples_done"], pause=0.01)
    assert server.job(job)["state"] == "running"
    return job


def test_a_short_job_overtakes_a_long_one_which_can_be_cancelled(server, dataset):
    long = started(server, dataset, resamples=10_000)
    assert server.client.get(f"/api/jobs/{long}/provisional").json()["source"]
    assert server.client.get(f"/api/jobs/{long}/edges.tsv").status_code == 409
    assert server.finish(server.submit(dataset, resamples=5, shuffles=0))["state"] == "done"
    assert server.job(long)["state"] == "running"
    assert server.client.post(f"/api/jobs/{long}/cancel").json()["state"] == "cancelled"
    wait_for(
        lambda: all(
            p.cpu_percent(0.1) < 30
            for w in server.children("worker")
            for p in w.children(True)
            if p.is_running()
        ),
        20,
    )
    assert server.job(long)["state"] == "cancelled"


def test_a_job_outlives_its_workers(server, dataset, undisturbed):
    job = started(server, dataset, **OPTIONS)
    for worker in server.children("worker"):
        worker.kill()
    assert server.edges(job) == undisturbed


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_a_job_outlives_a_restart_and_no_process_is_left_behind(server, dataset, undisturbed, how):
    job, children = started(server, dataset, **OPTIONS), server.children()
    getattr(server.process, how)()
    server.process.wait()

    def has_ended(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(has_ended, children)), 10)
    server.start()
    assert server.edges(job) == undisturbed


def test_a_job_whose_files_are_lost_fails_with_the_cause(server, dataset):
    job = started(server, dataset, resamples=10_000)
    shutil.rmtree(server.data_dir / "jobs" / job, ignore_errors=True)
    ended = server.finish(job)
    assert ended["state"] == "failed"
    assert "could not be read or written" in ended["error"]
