"""Jobs under cancellation, kills and restarts, in both set-ups, on servers of their own."""

import json
import shutil

import psutil
import pytest

import genewire
from genewire.simulate import simulate
from tests.support import faults
from tests.support.lab import SET_UPS
from tests.support.server import TOKEN, wait_for
from tests.support.services import SECRETS
from tests.support.shared import YEAST

OPTIONS = {"resamples": 150, "shuffles": 1, "max_genes": 300}


@pytest.fixture(scope="module", params=SET_UPS)
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    settings = {"workers": 1, "lease_seconds": 4, "log_level": "debug"}
    with (
        (folder / "log").open("a") as log,
        SET_UPS[request.param](folder / "data", log=log, **settings) as running,
    ):
        running.name, running.log_path = request.param, folder / "log"
        yield running


@pytest.fixture(scope="module")
def dataset(server):
    return server.upload(YEAST / "expression.tsv").json()["id"]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    path = tmp_path_factory.mktemp("undisturbed") / "edges.tsv"
    genewire.infer(YEAST / "expression.tsv", **OPTIONS).save(path)
    return path.read_bytes()


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    simulate(genes=1500, samples=30).save(folder)
    return folder / "expression.tsv"


def started(server, dataset, **options):
    job = server.submit(dataset, **options)
    wait_for(lambda: server.job(job)["resamples_done"], pause=0.01)
    assert server.job(job)["state"] == "running"
    return job


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def runners(server):
    return [r for w in server.children("worker") for t in w.children() for r in t.children()]


def test_a_short_job_passes_a_fit_that_is_under_way_and_cancelling_ends_that_fit(
    server, dataset, large, undisturbed
):
    slow = {"resamples": 0, "restarts": 1000, "max_genes": 0}
    long = server.submit(server.upload(large).json()["id"], **slow)
    wait_for(lambda: server.job(long)["state"] == "running")
    assert server.edges(server.submit(dataset, **OPTIONS)) == undisturbed
    assert (server.job(long)["state"], server.job(long)["progress"]) == ("running", 0)
    (fitting,) = wait_for(lambda: [r for r in runners(server) if r.cpu_percent(0.2) > 0])
    assert server.client.post(f"/api/jobs/{long}/cancel").json()["state"] == "cancelled"
    wait_for(lambda: has_ended(fitting), 5)


def test_a_running_job_has_a_provisional_network_and_fails_if_its_files_are_lost(server, dataset):
    job = started(server, dataset, resamples=10_000)
    assert server.client.get(f"/api/jobs/{job}/provisional").json()["source"]
    assert server.client.get(f"/api/jobs/{job}/edges.tsv").status_code == 409
    shutil.rmtree(server.data_dir / "jobs" / job, ignore_errors=True)
    ended = server.finish(job)
    assert ended["state"] == "failed"
    assert "could not be read or written" in ended["error"]


@pytest.mark.parametrize("fault", faults.FAULTS["redis"], ids=lambda fault: fault.__name__)
def test_a_job_outlives(fault, server, dataset, undisturbed):
    if fault not in faults.FAULTS[server.name]:
        pytest.skip("this set-up has no such process")
    job = started(server, dataset, **OPTIONS)
    fault(server)
    assert server.edges(job) == undisturbed


def test_no_process_is_left_behind_by_a_killed_or_stopped_server(server, dataset, undisturbed):
    job, family = started(server, dataset, **OPTIONS), server.family()
    for process in server.processes:
        process.kill() if server.name == "embedded" else process.terminate()
    wait_for(lambda: all(map(has_ended, family)), 10)
    server.stop()
    server.start()
    assert server.edges(job) == undisturbed


def test_the_log_is_json_and_holds_no_secret(server, dataset):
    job = server.finish(server.submit(dataset, resamples=0))["id"]
    link = server.client.post(f"/api/jobs/{job}/shares").json()["id"]
    token = server.client.post("/api/members", json={"name": "logged"}).json()["token"]
    for path in (f"/login?token={token}", f"/s/{link}", f"/api/shared/{link}/about"):
        server.client_with(None).get(path)
    server.client.delete(f"/api/shares/{link}")
    log = server.log_path.read_text()
    assert not [secret for secret in (TOKEN, token, link, *SECRETS.values()) if secret in log]
    lines = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    assert [line["message"] for line in lines if line.get("job") == job][-2:] == [
        "link made",
        "link revoked",
    ]
    assert any(line.get("route") == "describe_result" and line["by_link"] for line in lines)
    assert not [line for line in lines if line["message"].startswith("fault in")]


def test_the_health_check_of_a_worker(server):
    assert server.cli("worker", "--check").returncode == 0
