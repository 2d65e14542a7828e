import json
import shlex

import networkx
import openpyxl
import pandas as pd
import pytest
from ndex2.cx2 import RawCX2NetworkFactory
from typer.testing import CliRunner

import genewire
from genewire.cli import app
from genewire.network.files import save
from genewire.network.paragraph import methods_of
from genewire.simulate.sem import simulate_sem
from tests.explorer.conftest import AWKWARD

COLUMNS = ["source", "target", "confidence", "direction", "weight", "lag"]


def from_graph(graph):
    return [{"source": a, "target": b, **more} for a, b, more in graph.edges(data=True)]


def from_cx2(path):
    network = RawCX2NetworkFactory().get_cx2network(str(path))
    name = {number: node["v"]["name"] for number, node in network.get_nodes().items()}
    edges = network.get_edges().values()
    return [{"source": name[edge["s"]], "target": name[edge["t"]], **edge["v"]} for edge in edges]


def from_sheet(path):
    header, *rows = openpyxl.load_workbook(path).active.iter_rows()
    assert {cell.data_type for row in rows for cell in row[:2]} == {"s"}
    return [{h.value: cell.value for h, cell in zip(header, row, strict=True)} for row in rows]


READERS = {
    "tsv": lambda path: pd.read_csv(path, sep="\t").to_dict("records"),
    "xlsx": from_sheet,
    "graphml": lambda path: from_graph(networkx.read_graphml(path)),
    "cyjs": lambda path: from_graph(networkx.cytoscape_graph(json.loads(path.read_bytes()))),
    "cx2": from_cx2,
}


@pytest.mark.parametrize("least", [None, 0.7])
@pytest.mark.parametrize("suffix", READERS)
def test_every_row_reads_back_with_its_names_and_numbers(awkward, tmp_path, suffix, least):
    path = tmp_path / f"network.{suffix}"
    save(awkward, path, "links", least)
    rows = pd.DataFrame(READERS[suffix](path))[COLUMNS].astype({"target": str})
    expected = awkward.shown(least or 0)[COLUMNS]
    assert len(expected) == (3 if least else 5)
    assert sorted(rows.to_numpy().tolist()) == sorted(expected.to_numpy().tolist())


def test_sif_holds_the_default_view_and_names_sign_direction_and_lag(awkward, tmp_path):
    awkward.save(tmp_path / "network.sif")
    assert (tmp_path / "network.sif").read_text().splitlines() == [
        "=A1\tpositive\t<b>",
        "=A1\tnegative_lag1\t<b>",
        "<b>\tpositive_lag1\t=A1",
        f"1-Mar\tpositive_undirected\t{AWKWARD[3]}",
    ]


def test_the_command_in_the_methods_repeats_the_run(simulated, tmp_path, monkeypatch):
    (tmp_path / "my data's.tsv").write_bytes((simulated / "expression.tsv").read_bytes())
    (tmp_path / "genes.txt").write_text("\n".join(f"G{number:02d}" for number in range(1, 13)))
    monkeypatch.chdir(tmp_path)
    settings = {"required": "G01->G02,G03->G04", "tiers": "G01,G03;G02,G04", "impute": "mean"}
    network = genewire.infer("my data's.tsv", genes="genes.txt", resamples=8, seed=5, **settings)
    network.save("first.tsv")
    network.save("result.npz")
    methods = methods_of(network, 0.75)
    for fact in ("12 genes and 120 samples", "8 resamples", "seed 5", "0.75", genewire.__version__):
        assert fact in methods.paragraph
    assert all(
        finding.text.rstrip(".:") in methods.paragraph for finding in network.record.findings
    )
    assert "Friedman" in methods.references[0]
    for command in (methods.command, "genewire repeat result.npz --out edges.tsv"):
        assert CliRunner().invoke(app, shlex.split(command)[1:]).exit_code == 0
        assert (tmp_path / "edges.tsv").read_bytes() == (tmp_path / "first.tsv").read_bytes()
        (tmp_path / "edges.tsv").unlink()


def test_the_command_repeats_a_run_with_genotypes_in_two_conditions(tmp_path, monkeypatch):
    simulate_sem(genes=6, samples=60, conditions=2, seed=3).save(tmp_path)
    monkeypatch.chdir(tmp_path)
    files = {kind: f"{kind}.tsv" for kind in ("samples", "genotypes", "eqtl")}
    network = genewire.infer("expression.tsv", resamples=4, shuffles=1, **files)
    network.save("first.tsv")
    assert CliRunner().invoke(app, shlex.split(methods_of(network).command)[1:]).exit_code == 0
    assert (tmp_path / "edges.tsv").read_bytes() == (tmp_path / "first.tsv").read_bytes()
