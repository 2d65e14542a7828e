"""Leases, limits and backups, stepped through by hand on the real tables of both databases."""

import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from genewire.cli.serve import lasting_token
from genewire.data.reading import ReadOptions
from genewire.errors import BusyError, DataError, LimitError, StateError
from genewire.settings import Settings
from genewire.store import datasets
from genewire.store.backup import write_backup
from genewire.store.datasets import Upload
from genewire.store.members import session_of
from genewire.store.restore import restore_backup
from genewire.store.setup import set_up
from genewire.store.tables import metadata
from tests.support.services import Postgres

OPTIONS = {"resamples": 10, "shuffles": 0}


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def new_store(tmp_path_factory, postgres):
    def new(database):
        url = postgres.new_database() if database == "postgres" else None
        folder = tmp_path_factory.mktemp("store")
        return set_up(Settings(data_dir=folder, lease_seconds=0.01, database_url=url))

    return new


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, new_store):
    return new_store(request.param)


def add(store, simulated):
    with (simulated / "expression.tsv").open("rb") as file:
        return store.datasets.add(Upload("a.tsv", file), {}, ReadOptions()).id


@pytest.fixture
def job(store, simulated):
    return store.jobs.submit(add(store, simulated), "auto", OPTIONS)


def expire(store):
    time.sleep(0.02)
    return store.chunks.recover()


def run(store, lease):
    analysis = store.results.analysis(lease.job)
    if lease.joins_results:
        store.chunks.end(lease, store.results.join(lease.job, analysis).verdict())
        return
    edges = analysis.resampler.run(lease.chunk, threading.Event())
    store.results.save_chunk(lease.job, lease.chunk, edges)
    store.chunks.complete(lease, analysis.record.plan.real_fits, 0.1)


def run_all(store):
    while lease := store.chunks.claim("worker"):
        run(store, lease)


def test_a_chunk_delivered_twice_counts_once(store, job):
    slow = store.chunks.claim("slow")
    expire(store)
    quick = store.chunks.claim("quick")
    assert quick.chunk == slow.chunk
    assert not store.chunks.renew(slow)
    for lease in (quick, slow):
        run(store, lease)
    provisional = store.jobs.provisional(job.id)
    assert store.jobs.get(job.id).real_done == provisional.record.plan.resamples == slow.chunk.stop


def test_a_chunk_that_kills_three_workers_fails_its_job(store, job):
    for death in range(3):
        store.chunks.claim(f"worker{death}")
        assert expire(store) == [job.id] * (death == 2)
    assert store.jobs.get(job.id).state == "failed"
    assert "three times" in store.jobs.get(job.id).outcome
    assert store.chunks.claim("another") is None


def test_racing_workers_take_each_chunk_once(store, simulated):
    job = store.jobs.submit(add(store, simulated), "auto", {"resamples": 2000, "restarts": 50})

    def take_all(worker):
        return [lease.chunk for lease in iter(lambda: store.chunks.claim(worker), None)]

    with ThreadPoolExecutor(4) as pool:
        taken = [chunk for chunks in pool.map(take_all, "abcd") for chunk in chunks]
    assert sorted(taken) == store.results.analysis(job.id).chunks()


def test_far_shorter_jobs_go_first_and_like_ones_take_turns(store, simulated):
    dataset = add(store, simulated)
    one, other = (store.jobs.submit(dataset, "auto", {"resamples": n}).id for n in (2000, 3000))
    short = store.jobs.submit(dataset, "auto", {"resamples": 4, "shuffles": 0}).id
    order = []
    for _ in range(5):
        order.append(store.chunks.claim("worker").job)
        time.sleep(0.002)
    assert order == [short, one, other, one, other]


def test_a_job_goes_only_to_a_worker_with_the_memory_for_it(store, job):
    assert store.chunks.claim("small", memory=1000) is None
    store.workers.report_alive("small", "host", 1000)
    with pytest.raises(LimitError, match=r"the largest worker has 1 kB.*max_genes"):
        store.jobs.submit(job.dataset, "auto", OPTIONS)
    assert store.chunks.recover() == [job.id]
    assert "max_genes" in store.jobs.get(job.id).outcome


def test_racing_submissions_keep_to_the_limit(store, simulated):
    theirs = store.seen_by(store.members.invite("racer", max_jobs=2)[0].id)
    dataset = add(theirs, simulated)
    with ThreadPoolExecutor(6) as pool:
        tries = [pool.submit(theirs.jobs.submit, dataset, "auto", OPTIONS) for _ in range(6)]
    assert sum(isinstance(one.exception(), BusyError) for one in tries) == 4
    assert len(store.folders.with_work()) == 2


def test_share_views_count_as_storage_until_they_are_revoked(store, simulated):
    member = store.members.invite("sharer")[0].id
    theirs = store.seen_by(member)
    job = theirs.jobs.submit(add(theirs, simulated), "auto", OPTIONS).id
    before = store.quotas.usage(member).stored_bytes
    store.members.set_limits(member, max_bytes=before + 15_000)
    view = {"genes": ["g" * 10_000]}
    link = theirs.shares.add(job, view, with_values=False)
    assert store.quotas.usage(member).stored_bytes > before + 10_000
    with pytest.raises(LimitError, match="revoke share links"):
        theirs.shares.add(job, view, with_values=False)
    theirs.shares.revoke(link.id)
    assert store.quotas.usage(member).stored_bytes == before


def test_an_annotation_counts_as_storage(store, simulated):
    dataset = add(store, simulated)
    before = store.quotas.usage("owner").stored_bytes
    genes = store.datasets.load(dataset, {}).genes
    text = "id\tsymbol\n" + "".join(f"{gene}\t{gene * 400}\n" for gene in genes)
    store.datasets.set_companions(
        dataset, {"annotation": Upload("a.tsv", io.BytesIO(text.encode()))}
    )
    assert store.quotas.usage("owner").stored_bytes > before + 1000 * len(genes)
    store.datasets.set_companions(dataset, {}, remove="annotation")
    assert store.quotas.usage("owner").stored_bytes == before


def test_an_upload_is_prepared_once(store, simulated, monkeypatch):
    dataset = add(store, simulated)
    monkeypatch.delattr(datasets, "prepare")
    assert store.datasets.plan(dataset, "auto", {}).data.values.shape == (30, 120)


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
def test_a_backup_restores_members_results_links_and_unfinished_runs(
    store, new_store, target, simulated, tmp_path
):
    member, token = store.members.invite("kept")
    dataset = add(store.seen_by(member.id), simulated)
    done = store.jobs.submit(dataset, "auto", OPTIONS, "named")
    run_all(store)
    link = store.shares.add(done.id, {"threshold": 0.7}, with_values=False, seconds=1000)
    unfinished = store.jobs.submit(dataset, "auto", OPTIONS)
    run(store, store.chunks.claim("worker"))
    assert write_backup(store, tmp_path / "backup.zip") == (1, 2)
    assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0

    moved = new_store(target)
    assert restore_backup(moved, tmp_path / "backup.zip") == (1, 2, 0, [])
    assert restore_backup(moved, tmp_path / "backup.zip") == (0, 0, 0, [])
    run_all(moved)
    theirs = moved.seen_by(moved.members.with_session(session_of(token)).id)
    assert theirs.jobs.get(done.id) == store.jobs.get(done.id)
    assert theirs.shares.get(link.id, with_view=True) == link
    assert theirs.datasets.all() == store.datasets.all()
    for job in (done, unfinished):
        assert theirs.jobs.network(job.id).edges.equals(store.jobs.network(done.id).edges)

    store.remove_member(member.id, delete_data=True)
    add(store, simulated)
    assert restore_backup(store, tmp_path / "backup.zip") == (1, 2, 1, ["kept"])
    assert (store.members.with_session(session_of(token)), store.shares.all()) == (None, [])


def test_a_damaged_backup_restores_nothing_and_no_name_in_one_escapes(
    store, job, new_store, tmp_path
):
    path, target = tmp_path / "backup.zip", new_store("sqlite")
    write_backup(store, path)
    content = bytearray(path.read_bytes())
    content[1000] ^= 1
    (tmp_path / "damaged.zip").write_bytes(content)
    with pytest.raises(DataError, match="Nothing was restored"):
        restore_backup(target, tmp_path / "damaged.zip")
    assert not target.datasets.all() + list(target.settings.data_dir.glob("*/*/"))
    with ZipFile(path, "a") as archive:
        archive.writestr(f"datasets/{job.dataset}/../../token", "planted")
    restore_backup(target, path)
    assert not list(target.settings.data_dir.rglob("token"))


def test_a_worker_without_the_servers_files_is_refused(new_store, simulated, tmp_path):
    store = new_store("postgres")
    add(store, simulated)
    with pytest.raises(StateError, match="Mount the server's data volume"):
        set_up(store.settings.model_copy(update={"data_dir": tmp_path}))


def test_the_migrations_give_the_tables_that_the_code_expects(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_token_lasts_and_only_its_owner_can_read_it(tmp_path):
    assert lasting_token(tmp_path) == lasting_token(tmp_path) != ""
    assert (tmp_path / "token").stat().st_mode & 0o077 == 0
