"""Leases, stepped through by hand on the real tables."""

import threading
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from genewire.data.reading import ReadOptions
from genewire.settings import Settings
from genewire.store.datasets import Upload
from genewire.store.setup import lasting_token, set_up
from genewire.store.tables import metadata


@pytest.fixture
def store(tmp_path):
    return set_up(Settings(data_dir=tmp_path, lease_seconds=0.01))


@pytest.fixture
def job(store, simulated):
    with (simulated / "expression.tsv").open("rb") as file:
        dataset = store.datasets.add(Upload("a.tsv", file), {}, ReadOptions())
    return store.jobs.submit(dataset.id, "auto", {"resamples": 10, "shuffles": 0})


def expire(store):
    time.sleep(0.02)
    return store.chunks.recover()


def test_a_chunk_delivered_twice_counts_once(store, job):
    slow = store.chunks.claim("slow")
    expire(store)
    quick = store.chunks.claim("quick")
    assert quick.chunk == slow.chunk
    assert not store.chunks.renew(slow)
    for lease in (quick, slow):
        edges = store.results.analysis(job.id).resampler.run(lease.chunk, threading.Event())
        store.results.save_chunk(job.id, lease.chunk, edges)
        store.chunks.complete(lease, job.plan.real_fits, 0.1)
    assert (
        store.jobs.get(job.id).real_done
        == store.jobs.provisional(job.id).record.plan.resamples
        == slow.chunk.stop
    )


def test_a_chunk_that_kills_three_workers_fails_its_job(store, job):
    for death in range(3):
        store.chunks.claim(f"worker{death}")
        assert expire(store) == [job.id] * (death == 2)
    assert store.jobs.get(job.id).state == "failed"
    assert "three times" in store.jobs.get(job.id).outcome
    assert store.chunks.claim("another") is None


def test_the_migrations_give_the_tables_that_the_code_expects(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_token_lasts_and_only_its_owner_can_read_it(tmp_path):
    assert lasting_token(tmp_path) == lasting_token(tmp_path) != ""
    assert (tmp_path / "token").stat().st_mode & 0o077 == 0
