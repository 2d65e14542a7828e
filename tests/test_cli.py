import json
import subprocess
import sys

import pandas as pd
import pytest

import genewire


def run(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "genewire", *map(str, arguments)], capture_output=True, text=True
    )


def test_simulate_infer_score_and_query(tmp_path):
    assert (
        run(
            "simulate", "--out", tmp_path, "--genes", 12, "--samples", 300, "--knockouts", 60
        ).returncode
        == 0
    )
    matrix, sheet, result = (
        tmp_path / "expression.tsv",
        tmp_path / "samples.tsv",
        tmp_path / "result.npz",
    )
    outputs = {
        "out": "edges.tsv",
        "markov": "markov.tsv",
        "order": "order.xlsx",
        "dominance": "top.tsv",
        "report": "report.json",
    }
    flags = [f"--{flag}={tmp_path / name}" for flag, name in outputs.items()]
    done = run(
        "infer",
        matrix,
        "--samples",
        sheet,
        "--resamples",
        20,
        "--seed",
        3,
        "--set",
        "score=bge",
        "--out",
        result,
        *flags,
    )
    assert (done.returncode, done.stdout) == (0, "")
    assert "20/20" in done.stderr
    assert "expected by chance" in done.stderr
    expected = genewire.infer(matrix, samples=sheet, resamples=20, seed=3, score="bge")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "edges.tsv", sep="\t"), expected.edges)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "top.tsv", sep="\t"), expected.dominance)
    assert json.loads((tmp_path / "report.json").read_text())["plan"]["seed"] == 3

    accuracy = json.loads(
        run(
            "score", result, "--truth", tmp_path / "truth.tsv", "--curve", tmp_path / "curve.tsv"
        ).stdout
    )
    assert accuracy["precision"] > 0.9
    assert pd.read_csv(tmp_path / "curve.tsv", sep="\t")["recall"].max() == 1
    source, target = expected.edges.iloc[0, :2]
    assert target in run("query", result, "--do", f"{source}=high").stdout
    assert source in run("query", result, "--gene", target).stdout
    assert json.loads(run("query", result, "--probability", f"{source}=0").stdout)["value"] > 0


def test_inspect_reports_and_writes_the_matrix_as_read(tmp_path):
    (tmp_path / "in.csv").write_text("gene;a;b\nNA;1,5;\n007;-2;3\n")
    report = json.loads(
        run("inspect", tmp_path / "in.csv", "--matrix", tmp_path / "out.tsv").stdout
    )
    assert [report[key] for key in ("genes", "samples", "missing", "scale")] == [2, 2, 1, "log"]
    assert (tmp_path / "out.tsv").read_text() == "gene\ta\tb\nNA\t1.5\t\n007\t-2.0\t3.0\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.tsv", "--out", "{out}"], "There is no file"),
        (["{matrix}", "--out", "{matrix}"], "would be overwritten"),
        (["{matrix}", "--out", "{out}.pdf"], "Cannot tell the format"),
        (["{matrix}", "--out", "{out}/deeper.tsv"], "There is no folder"),
        (["{matrix}", "--out", "{out}", "--set", "score"], "NAME=VALUE"),
        (["{matrix}", "--out", "{out}", "--table", "eqtls={out}.tsv"], 'no table "eqtls"'),
        (["{matrix}", "--out", "{out}.bif", "--method", "correlation"], "no Bayesian network"),
        (["{truth}", "--out", "{out}"], "no columns of numbers"),
    ],
)
def test_a_refusal_is_one_message_and_writes_nothing(simulated, tmp_path, arguments, message):
    paths = {
        "matrix": simulated / "expression.tsv",
        "truth": simulated / "truth.tsv",
        "out": tmp_path / "out.tsv",
    }
    refused = run("infer", *(argument.format(**paths) for argument in arguments))
    assert refused.returncode == 1
    assert message in refused.stderr
    assert refused.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_help_loads_none_of_the_science():
    code = "import sys, genewire.cli; print({'numpy', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
