"""What a killed process leaves in the data directory is cleared away, and nothing else is."""

import signal
import subprocess
import sys

import pytest

from genewire.settings import Settings
from genewire.store.setup import set_up
from genewire.store.tables import datasets
from genewire.store.upkeep import tidy
from tests.server.test_store import add

KILLED = """
import os, shutil, sys
from genewire.data.reading import ReadOptions
from genewire.settings import Settings
from genewire.store import Store
from genewire.store.companions import Upload

store = Store(Settings(data_dir=sys.argv[1]))
os.fsync = shutil.rmtree = lambda *_, **__: os.kill(os.getpid(), 9)
"""
CHANGES = {
    "upload": ("store.datasets.add(Upload('a', open(sys.argv[2], 'rb')), {}, ReadOptions())", 1),
    "run": ("store.jobs.submit(store.datasets.all()[0].id, 'auto', {})", 1),
    "deletion": ("store.datasets.delete(store.datasets.all()[0].id)", 0),
}


@pytest.fixture
def store(tmp_path):
    return set_up(Settings(data_dir=tmp_path))


@pytest.mark.parametrize(("change", "kept"), CHANGES.values(), ids=CHANGES)
def test_a_kill_leaves_no_unlisted_folder(store, simulated, tmp_path, change, kept):
    add(store, simulated)
    command = [sys.executable, "-c", KILLED + change, tmp_path, simulated / "expression.tsv"]
    assert subprocess.run(command, check=False).returncode == -signal.SIGKILL
    assert len(list(tmp_path.glob("*/*/"))) == kept + 1
    tidy(store)
    assert [path.name for path in tmp_path.glob("*/*/")] == [d.id for d in store.datasets.all()]
    assert len(store.datasets.all()) == kept


def test_an_upload_under_way_and_a_folder_that_awaits_a_restore_stay(store, tmp_path):
    under_way, awaiting = (tmp_path / "datasets" / (letter * 16) for letter in "ab")
    awaiting.mkdir(parents=True)
    with store.folders.changing(datasets, under_way.name):
        under_way.mkdir()
        tidy(store)
        assert under_way.exists()
    tidy(store)
    assert list(tmp_path.glob("*/*/")) == [awaiting]
