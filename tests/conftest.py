import pytest
from hypothesis import settings

from genewire.simulate import simulate
from tests.support.server import Server
from tests.support.shared import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the public data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), workers=2) as running:
        yield running


@pytest.fixture(scope="session")
def simulated(tmp_path_factory):
    """A folder with expression.tsv, samples.tsv and truth.tsv for 30 genes."""
    folder = tmp_path_factory.mktemp("simulated")
    simulate(genes=30, samples=120, seed=1).save(folder)
    return folder
