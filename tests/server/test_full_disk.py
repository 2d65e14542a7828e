"""A disk that really fills up: a small file system in memory, which only root can mount."""

import os
import subprocess
from contextlib import suppress

import pytest

from tests.support.lab import SET_UPS
from tests.support.server import wait_for
from tests.support.shared import YEAST


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=40m", "none", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a file system")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


@pytest.mark.parametrize("name", SET_UPS)
def test_a_full_disk_fails_the_job_with_that_cause_and_damages_nothing(name, small_disk):
    with SET_UPS[name](small_disk / "data", workers=1) as server:
        dataset = server.upload(YEAST / "expression.tsv").json()["id"]
        earlier = server.finish(server.submit(dataset, resamples=5, shuffles=0))["id"]
        job = server.submit(dataset, resamples=10_000)
        wait_for(lambda: server.job(job)["resamples_done"])
        with suppress(OSError), (small_disk / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(os.urandom(2**16))
        assert "disk is full" in server.finish(job)["error"]
        with suppress(OSError), (small_disk / "filler").open("ab", buffering=0) as filler:
            while True:
                filler.write(os.urandom(2**16))
        refused = server.upload(YEAST / "expression.tsv")
        assert (refused.status_code, "disk is full" in refused.text) == (507, True)
        edges = server.edges(earlier)

        (small_disk / "filler").unlink()
        assert len(server.client.get("/api/datasets").json()) == 1
        assert not list(small_disk.rglob("*.part"))
        assert server.edges(server.submit(dataset, resamples=5, shuffles=0)) == edges
