"""A data directory written by each release, which every later one must open whole."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from genewire.settings import Settings
from genewire.store.members import session_of
from genewire.store.restore import restore_backup
from genewire.store.setup import set_up

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.zip"))


def check_whole(store, unpacked):
    (dataset,), (job,) = store.datasets.all(), store.jobs.all()
    assert store.datasets.plan(dataset.id, "auto", {}).data.values.shape == (6, 40)
    network = store.jobs.network(job.id)
    network.save(unpacked / "again.tsv")
    assert (unpacked / "again.tsv").read_bytes() == (unpacked / "edges.tsv").read_bytes()
    assert network.data.perturbed
    assert len(network.markov) >= max(len(network.shown()), 1)
    return job


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_released_data_directory_opens_and_its_backup_restores(release, tmp_path):
    shutil.unpack_archive(release, tmp_path)
    stores = [set_up(Settings(data_dir=tmp_path))]
    if release.stem != "0.1.0":
        stores.append(set_up(Settings(data_dir=tmp_path / "restored")))
        restore_backup(stores[1], tmp_path / "backup.zip")
    for store in stores:
        member = "owner"
        if release.stem != "0.1.0":
            found = store.members.with_session(session_of((tmp_path / "member-token").read_text()))
            assert (found.max_jobs, store.jobs.all()[0].note) == (3, "A note")
            member = found.id
        (share,) = store.shares.all(check_whole(store.seen_by(member), tmp_path).id)
        assert store.shares.get(share.id, with_view=True).view == {"threshold": 0.7}


def test_a_laptops_data_moves_to_a_member_of_a_server(tmp_path):
    laptop, backup = tmp_path / "laptop", tmp_path / "backup.zip"
    shutil.unpack_archive(RELEASES[0], laptop)
    server = set_up(Settings(data_dir=tmp_path / "server"))
    member, _ = server.members.invite("Newcomer")
    for command in (
        ["backup", backup, "--data-dir", laptop],
        ["restore", backup, "--member", "newcomer", "--data-dir", tmp_path / "server"],
    ):
        subprocess.run([sys.executable, "-m", "genewire", *command], check=True)
    check_whole(server.seen_by(member.id), laptop)
    assert server.seen_by("owner").datasets.all() == []
