import numpy as np
import pandas as pd
import pytest

import genewire
from genewire.network.network import Network
from tests.support.data import frame, noise

AWKWARD = ["=A1", "<b>", "1-Mar", 'l(2)gl & "x"', "NF-κB", "007"]


def with_links(values, rows, genes=None, **reading):
    """A result whose edge table is given: (source, target, confidence, direction, weight, lag)."""
    found = genewire.infer(frame(values, genes), "bayes", resamples=2, shuffles=0, **reading)
    links = pd.DataFrame(
        rows, columns=["source", "target", "confidence", "direction", "weight", "lag"]
    )
    for end in ("source", "target"):
        links[end] = np.array([found.data.row_of(name) for name in links[end]], np.int32)
    return Network(found.data, found.record, found.fits, links.assign(chance=np.nan))


@pytest.fixture(scope="session")
def awkward():
    """Names that programs mangle, and three rows between one pair of genes."""
    a, b, c, d, e, f = AWKWARD
    rows = [
        (a, b, 0.9, 1.0, 0.5, 0),
        (a, b, 0.8, 1.0, -0.25, 1),
        (b, a, 0.7, 1.0, 0.125, 1),
        (c, d, 0.6, 0.5, 0.75, 0),
        (e, f, 0.2, 0.9, -0.5, 0),
    ]
    return with_links(noise(6, 30), rows, AWKWARD)
