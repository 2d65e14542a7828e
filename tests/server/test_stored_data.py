"""A data directory written by each release, which every later one must open whole."""

import shutil
from pathlib import Path

import pytest

from genewire.settings import Settings
from genewire.store.setup import set_up

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.zip"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_released_data_directory_opens(release, tmp_path):
    shutil.unpack_archive(release, tmp_path)
    store = set_up(Settings(data_dir=tmp_path))
    (dataset,), (job,) = store.datasets.all(), store.jobs.all()
    assert store.datasets.plan(dataset.id, "auto", {}).data.values.shape == (6, 40)
    network = store.jobs.network(job.id)
    network.save(tmp_path / "again.tsv")
    assert (tmp_path / "again.tsv").read_bytes() == (tmp_path / "edges.tsv").read_bytes()
    assert network.data.perturbed
    assert len(network.markov) >= len(network.edges)
    assert [store.shares.get(s.id, with_view=True).view for s in store.shares.all(job.id)] == [
        {"threshold": 0.7}
    ]
