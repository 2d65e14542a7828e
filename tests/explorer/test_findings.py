"""Modules, enrichment and the evidence for a link."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from typer.testing import CliRunner

from genewire.cli import app
from genewire.errors import DataError
from genewire.network.enrichment import enrichment
from genewire.network.evidence import evidence
from genewire.network.modules import module_table
from tests.explorer.conftest import with_links
from tests.support.data import noise

GENES = [f"g{number:02d}" for number in range(30)]


@pytest.fixture(scope="module")
def two_cliques():
    pairs = [*combinations(GENES[:6], 2), *combinations(GENES[6:11], 2), GENES[5:7], GENES[20:22]]
    return with_links(noise(30, 20), [(a, b, 0.9, 1, 0.5, 0) for a, b in pairs], GENES)


def test_modules_are_the_cliques_largest_first(two_cliques):
    members = module_table(two_cliques).groupby("module")["gene"].agg(list).to_dict()
    assert members == {1: GENES[:6], 2: GENES[6:11]}
    assert module_table(two_cliques, 1.0).empty


def test_enrichment_agrees_with_fishers_test_over_the_analysed_genes(two_cliques, tmp_path):
    sets = {"first": GENES[:5], "mixed": GENES[4:8] + GENES[25:], "none": GENES[20:25]}
    lines = [
        [name, "", *map(str.upper, genes), genes[0], "absent", ""] for name, genes in sets.items()
    ]
    lines.append(["too small", "text", *GENES[:2]])
    (tmp_path / "sets.gmt").write_text("\r\n\r\n".join(map("\t".join, lines)), encoding="utf-8-sig")
    expected = {}
    for module, members in {1: GENES[:6], 2: GENES[6:11]}.items():
        for name, genes in sets.items():
            counts = pd.crosstab(np.isin(GENES, members), np.isin(GENES, genes))
            expected[module, name] = stats.fisher_exact(counts, alternative="greater").pvalue
    corrected = dict(
        zip(expected, stats.false_discovery_control([*expected.values()]), strict=True)
    )
    two_cliques.save(tmp_path / "result.npz")
    command = ["enrich", f"{tmp_path}/result.npz", f"--sets={tmp_path}/sets.gmt"]
    assert CliRunner().invoke(app, [*command, f"--out={tmp_path}/found.tsv"]).exit_code == 0
    table = pd.read_csv(tmp_path / "found.tsv", sep="\t").set_index(["module", "set"])
    assert list(table.index) == [(1, "first"), (2, "mixed"), (1, "mixed")]
    assert table["p"].to_dict() == pytest.approx({key: expected[key] for key in table.index})
    assert table["q"].to_dict() == pytest.approx({key: corrected[key] for key in table.index})
    assert table["genes"].iloc[1] == "g06, g07"
    assert enrichment(two_cliques, sets, 1.0).empty


def test_sets_of_another_organism_and_other_files_are_refused(two_cliques, tmp_path):
    with pytest.raises(DataError, match=r"TP53.*same organism"):
        enrichment(two_cliques, {"human": ["TP53", "MYC", "EGFR"]})
    (tmp_path / "list.txt").write_text("g01\ng02\n")
    with pytest.raises(DataError, match="no gene set"):
        enrichment(two_cliques, tmp_path / "list.txt")


def test_an_indirect_link_does_not_survive_the_direct_one():
    a, b, c = noise(3, 200)
    b = a + 0.5 * b
    values = [a, b, b + 0.5 * c]
    network = with_links(values, [("B", "C", 1, 1, 0.8, 0), ("A", "C", 0.6, 1, 0.1, 0)], "ABC")
    direct, indirect = (evidence(network, row).tests[0] for row in (0, 1))
    precision = np.linalg.inv(np.cov(values))
    partial = -precision[0, 2] / np.sqrt(precision[0, 0] * precision[2, 2])
    assert indirect.partial == pytest.approx(partial)
    assert indirect.p == pytest.approx(
        2 * stats.t.sf(abs(partial) * (197 / (1 - partial**2)) ** 0.5, 197)
    )
    assert indirect.correlation > 0.7 and direct.survives and not indirect.survives


def test_a_lagged_link_is_tested_on_earlier_values_of_the_same_series():
    a, b = noise(2, 40)
    b = np.roll(a, 1) + 0.1 * b
    b[20] = 50  # a first point, which follows nothing
    sheet = {
        "sample": [f"sample{number}" for number in range(40)],
        "series": ["x"] * 20 + ["y"] * 20,
        "time": [str(number % 20) for number in range(40)],
    }
    found = evidence(with_links([a, b], [("A", "B", 1, 1, 0.9, 1)], "AB", samples=sheet), 0)
    assert [(parent.gene, parent.lag) for parent in found.parents] == [(1, 1)]
    assert found.tests[0].observations == 38
    assert found.tests[0].partial > 0.98
