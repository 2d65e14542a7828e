"""The files in ../shared/files, against the reading that comes with them."""

import json

import numpy as np
import pytest

import genewire
from tests.support.shared import SHARED

_EXPECTED = SHARED / "files/expected.json"
FILES = json.loads(_EXPECTED.read_text())["files"] if _EXPECTED.exists() else {}
SCALES = {
    "raw counts": "counts",
    "raw": "linear",
    "linear": "linear",
    "log": "log",
    "scaled": "standardised",
    "discrete": "discrete",
}


@pytest.mark.parametrize(
    "name", [name for name, file in FILES.items() if file["outcome"] == "load"]
)
def test_files_load_as_expected(shared, name):
    expected, dataset = FILES[name], genewire.read(shared / "files" / name)
    assert dataset.values.shape == (expected["genes"], expected["samples"])
    assert dataset.missing == expected["missing_cells"]
    assert dataset.scale == next(
        ours for word, ours in SCALES.items() if expected["scale"].startswith(word)
    )
    assert np.nansum(dataset.values) == pytest.approx(expected["sum"], abs=0.01)
    for spot in expected["spot_values"]:
        row, column = spot["gene_index"], spot["sample_index"]
        assert (dataset.genes[row], dataset.samples[column]) == (spot["gene"], spot["sample"])
        assert dataset.values[row, column] == pytest.approx(spot["value"])
    about = (expected["sample_metadata"] or {}).get(dataset.samples[0], {})
    for key in about.keys() & dataset.sample_info.keys():
        assert dataset.sample_info[key][0] == about[key]
    assert not genewire.infer(dataset, resamples=2, shuffles=0, max_genes=100).edges.empty


def test_a_series_without_values_points_to_its_supplementary_files(shared):
    with pytest.raises(genewire.DataError, match="supplementary files"):
        genewire.read(shared / "files/GSE99709_series_matrix.txt.gz")


def test_probes_become_gene_symbols(shared):
    data = genewire.read(
        shared / "files/GDS507.soft.gz", annotation=shared / "files/GPL97.annot.gz"
    )
    network = genewire.infer(data, resamples=2, shuffles=0)
    assert len(network.data.genes) == 2000
    assert set(network.data.genes) <= {
        symbol for symbol in data.companions.annotation["symbol"] if "/" not in symbol
    }


def test_a_sheet_whose_header_is_one_short(shared):
    files = shared / "files"
    data = genewire.read(
        files / "beeline_GSD_ExpressionData.csv", samples=files / "beeline_GSD_PseudoTime.csv"
    )
    assert list(data.companions.samples) == ["sample", "PseudoTime1", "PseudoTime2"]
    assert data.companions.samples["sample"] == data.samples
