import gzip

import numpy as np
import pandas as pd
import pytest

import genewire
from genewire.data import limits
from genewire.data.companions import read_annotation, read_names, read_sample_sheet
from genewire.data.prepare import PrepareOptions, prepare
from genewire.data.scale import detect_scale
from tests.support.data import frame, noise

RNG = np.random.default_rng(0)


def prepared(table, samples=None, annotation=None, genes=None, regulators=None, **options):
    dataset = genewire.read(
        table, samples=samples, annotation=annotation, genes=genes, regulators=regulators
    )
    before = dataset.values.copy()
    result = prepare(dataset, PrepareOptions.parse(options))
    np.testing.assert_array_equal(dataset.values, before)
    return result


def named(data, topic):
    return [name for finding in data.findings if finding.topic == topic for name in finding.names]


def mean_correlation(data):
    return np.corrcoef(data.values)[np.triu_indices(len(data.genes), 1)].mean()


@pytest.mark.parametrize(
    ("values", "scale"),
    [
        (RNG.poisson(np.exp(noise(50, 1) * 2 + 3), (50, 20)), "counts"),
        (
            RNG.poisson(0.05, (200, 50)) * RNG.integers(1, 4, (200, 50)) + np.eye(200, 50) * 9,
            "counts",
        ),
        (np.exp(noise(50, 20) + 6), "linear"),
        (np.exp(noise(50, 20) + 6) - 80, "linear"),
        (RNG.random((50, 20)), "linear"),
        (noise(50, 20) * 2 + 8, "log"),
        (noise(50, 20) * 0.4, "log"),
        (noise(50, 20) * 3 + 27, "log"),
        (np.vstack([np.abs(noise(40, 20) * 3), np.arange(50, 70)]), "log"),
        (
            (noise(50, 20) - noise(50, 20).mean(1, keepdims=True))
            / noise(50, 20).std(1, keepdims=True),
            "standardised",
        ),
        (RNG.integers(-1, 2, (50, 20)), "discrete"),
    ],
)
def test_the_scale_is_told_from_the_values(values, scale):
    assert detect_scale(values.astype(float)) == scale


@pytest.mark.parametrize("method", [None, "quantile"])
def test_sequencing_depth_does_not_correlate_genes(method):
    depth = np.exp(noise(1, 40, 1) * 0.7)
    counts = frame(
        np.random.default_rng(1).poisson(
            np.exp(noise(100, 1) + 5 + 0.2 * noise(100, 40, 2)) * depth
        )
    )
    assert mean_correlation(prepared(counts, normalise="none")) > 0.7
    data = prepared(counts, normalise=method)
    assert abs(mean_correlation(data)) < 0.03
    assert data.values.max() < 15


@pytest.mark.parametrize("values", [noise(30, 20) + 8, noise(30, 20) * 50])
def test_logs_and_symmetric_values_are_left_as_they_are(values):
    pd.testing.assert_frame_equal(
        prepared(frame(values)).to_frame()[frame(values).columns], frame(values), check_names=False
    )


def test_logs_are_not_logged_twice_even_on_request():
    with pytest.raises(genewire.OptionError, match="logged already"):
        prepared(frame(noise(30, 20) + 8), log=True)


def test_rows_that_could_only_give_false_links_are_set_aside():
    table = frame(np.exp(noise(60, 20) * 0.3 + 6) * np.linspace(1, 3, 20))
    floor = np.linspace(20, 30, 20)
    extra = {
        "AFFX-BioB-3_at": table.iloc[0] * 2,
        "__no_feature": table.iloc[1] * 2,
        "flat1": 100.0,
        "flat2": 200.0,
        "twin": table.iloc[2],
    }
    for name, row in (extra | {f"floor{i}": floor for i in range(3)}).items():
        table.loc[name] = row
    data = prepared(table)
    assert data.genes == list(table.index[:60])
    assert [named(data, topic) for topic in ("controls", "constant", "copies", "undetected")] == [
        ["AFFX-BioB-3_at", "__no_feature"],
        ["flat1", "flat2"],
        ["twin"],
        ["floor0", "floor1", "floor2"],
    ]


@pytest.mark.parametrize("rule", ["highest", "mean", "most-variable"])
def test_probes_are_merged_by_the_stated_rule(rule):
    table = frame(
        noise(5, 20) * [[1], [3], [1], [1], [1]] + [[9], [5], [7], [7], [7]],
        ["p1", "p2", "p3", "p4", "p5"],
    )
    annotation = {"ID": list(table.index), "Gene Symbol": ["A", "A", "B", "", "C /// D"]}
    data = prepared(table, annotation=annotation, merge=rule)
    expected = {
        "highest": table.iloc[0],
        "mean": table.iloc[:2].mean(),
        "most-variable": table.iloc[1],
    }[rule]
    assert data.genes == ["A", "B"]
    np.testing.assert_allclose(data.to_frame().loc["A", table.columns], expected)
    assert prepared(table, annotation=annotation, unnamed="keep").genes == ["A", "B", "p4", "p5"]


def test_symbols_only_label_genes_that_need_no_merging():
    data = prepared(
        frame(noise(3, 20), ["ENSG1.4", "ENSG2.1", "ENSG3.1"]),
        annotation={"gene": ["ENSG1", "ENSG2"], "name": ["TP53", ""]},
    )
    assert (data.genes, data.labels) == (
        ["ENSG1.4", "ENSG2.1", "ENSG3.1"],
        ["TP53", "ENSG2.1", "ENSG3.1"],
    )
    assert named(data, "annotation") == ["ENSG3.1"]


def test_dates_are_reported_and_never_merged():
    data = prepared(frame(noise(5, 20), ["1-Mar", "1-Mar", "TP53", "TP53", "SEPT2"]))
    assert data.genes == ["1-Mar (1)", "1-Mar (2)", "SEPT2", "TP53"]
    assert named(data, "dates") == ["1-Mar", "1-Mar"]


def test_missing_values_come_from_similar_genes():
    truth = frame(np.repeat(noise(8, 60), 6, axis=0) + 0.3 * noise(48, 60, 1) + 8)
    lost = np.random.default_rng(2).random(truth.shape) < 0.1

    def error(**options):
        filled = prepared(truth.mask(lost), **options).to_frame()[truth.columns]
        np.testing.assert_array_equal(filled.to_numpy()[~lost], truth.to_numpy()[~lost])
        return np.sqrt(((filled - truth).to_numpy()[lost] ** 2).mean())

    assert error() < 0.5 * error(impute="mean")


def test_filling_makes_no_links_out_of_noise():
    table = frame(noise(100, 50)).mask(np.random.default_rng(3).random((100, 50)) < 0.3)
    assert genewire.infer(table, resamples=60, shuffles=10).shown().empty


def test_regressing_out_many_batches_makes_no_links_out_of_noise():
    table = frame(noise(100, 40))
    sheet = pd.DataFrame({"sample": table.columns, "batch": np.arange(40) // 2})
    assert genewire.infer(table, samples=sheet, resamples=60, shuffles=10).shown().empty


def test_normalising_few_genes_makes_no_links_out_of_noise():
    counts = np.random.default_rng(0).poisson(
        np.exp(6 + 0.5 * noise(10, 1000) + 0.5 * noise(1, 1000, 1))
    )
    assert genewire.infer(frame(counts), resamples=60, shuffles=20).shown().empty


def test_mostly_missing_genes_and_samples_are_listed():
    table = frame(noise(20, 20))
    table.iloc[3, 2:], table.iloc[2:, 7] = np.nan, np.nan
    data = prepared(table)
    assert (named(data, "missing"), named(data, "samples"), data.values.shape) == (
        ["gene003"],
        ["sample7"],
        (19, 19),
    )


def test_the_most_variable_genes_are_kept_unless_a_list_is_given():
    table = frame(noise(30, 200) * np.geomspace(0.1, 3, 30)[:, None])
    data = prepared(table, max_genes=3, regulators=["gene000"])
    assert data.genes == ["gene000", "gene027", "gene028", "gene029"]
    assert any("left out 26" in finding.text for finding in data.findings)
    listed = prepared(table, max_genes=1, genes=["GENE001", "gene002", "typo"])
    assert (listed.genes, named(listed, "lists")) == (["gene001", "gene002"], ["typo"])


def test_a_batch_is_regressed_out_by_default_and_other_columns_on_request():
    batch, age = np.arange(40) % 2, np.linspace(20.5, 80, 40)
    table = frame(noise(20, 40) + 3 * batch + age / 20)
    sheet = pd.DataFrame({"Sample": table.columns, "Batch": batch, "age": age})
    assert mean_correlation(prepared(table, sheet, adjust="none")) > 0.6
    assert 0.3 < mean_correlation(prepared(table, sheet)) < 0.6
    assert abs(mean_correlation(prepared(table, sheet, adjust="batch, AGE"))) < 0.05
    with pytest.raises(genewire.OptionError, match="too many for 40 samples"):
        prepared(table, sheet, adjust="sample")


def test_doubtful_samples_and_batches_bring_warnings():
    table = frame(noise(30, 20) + 8).rename(columns=lambda name: f"{name}.sorted.bam")
    table.iloc[:, 3] -= 8
    sheet = pd.DataFrame(
        {"sample": frame(table).columns, "condition": [*"ab"] * 10, "batch": [*"xy"] * 10}
    )
    sheet.loc[0, "batch"], sheet["include"] = "NA", ["yes"] * 19 + ["no"]
    data = prepared(table, sheet)
    assert [named(data, topic) for topic in ("outliers", "adjust", "samples")] == [
        [f"sample{n}.sorted.bam"] for n in (3, 0, 19)
    ]
    assert any("their effect was removed too" in finding.text for finding in data.findings)


def test_a_companion_past_its_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_COMPANION_BYTES", 100)
    (tmp_path / "genes.gz").write_bytes(gzip.compress(b"A\n" * 1000))
    with pytest.raises(genewire.LimitError, match="the limit of"):
        read_names(tmp_path / "genes.gz")


def test_samples_are_chosen_by_the_sheet_and_by_condition():
    table = frame(noise(5, 20))
    sheet = pd.DataFrame(
        {"condition": ["a", "b"] * 9 + ["a"], "sample": [*table.columns[:18], "stray"]}
    )
    data = prepared(table, sheet, where="condition=B")
    assert sorted(data.samples["sample"]) == sorted(table.columns[1:18:2])
    assert named(data, "samples")[:3] == ["stray", "sample18", "sample19"]
    assert any(
        finding.topic == "few-samples" and finding.level == "warning" for finding in data.findings
    )


@pytest.mark.parametrize(
    ("table", "companions", "message"),
    [
        (frame(noise(9, 5)), {}, "only 5 samples.*at least 6"),
        (frame(np.ones((4, 9)) * 1.5), {}, "0 genes to analyse.*the same value"),
        (frame(noise(4, 9)), {"samples": {"sample": ["x"]}}, "names none of the matrix's samples"),
        (
            frame(noise(4, 9)),
            {"samples": {"sample": ["sample1"] * 2, "time": ["1", "2"]}},
            "2 rows that differ",
        ),
        (frame(noise(4, 9)), {"genes": ["x"]}, "gene list names none"),
        (
            frame(noise(4, 9)),
            {"annotation": {"id": ["x"], "symbol": ["y"]}},
            "annotation names none",
        ),
    ],
)
def test_what_cannot_be_analysed_is_refused(table, companions, message):
    with pytest.raises(genewire.DataError, match=message):
        prepared(table, **companions)


@pytest.mark.parametrize(
    "text",
    [
        "A\nB\nC\n",
        "A, B, C",
        "A B C",
        "A B\nC",
        ",0\n0,A\n1,B\n2,C\n",
        "A\tB\nC",
        "Gene\r\nA\r\n\r\nB\r\nC",
        "# mine\nA\nB\nC\nA",
        '"","x"\n"1","A"\n"2","B"\n"3","C"\n',
        "symbol;why\nA;kinase\nB;\nC;new\n",
    ],
)
def test_gene_lists_as_people_write_them(tmp_path, text):
    (tmp_path / "list").write_text(text)
    assert read_names(tmp_path / "list") == ["A", "B", "C"]


@pytest.mark.parametrize(
    "text",
    [
        "sample\ttime\na\t01\nb\t\n",
        "My samples\n\nSample ID;TIME\na;01\n;\nb;\n",
        "time\na\t01\nb\t\n",
        ",sample,Time\n0,a,01\n1,b\n",
        "Time,sample\n01,a\n,b\n",
    ],
)
def test_sample_sheets_as_people_write_them(tmp_path, text):
    (tmp_path / "sheet").write_text(text)
    assert read_sample_sheet(tmp_path / "sheet") == {"sample": ["a", "b"], "time": ["01", ""]}


@pytest.mark.parametrize(
    "text",
    [
        "^Annotation\n#ID = x\n!platform_table_begin\nID\tGene title\tGene symbol\np1\ta "
        "b\tA\np2\t\tB///C\n!platform_table_end\n",
        "#ID = the probe\nID\tGene Title\tGene Symbol\np1\ta b\tA\np2\t---\tB /// C\n",
        "ID\tgene_assignment\np1\tNM_1 // A // x /// NM_2 // A // x\np2\tNM_3 // B // y "
        "/// NM_4 // C // z\n",
        "symbol,probe\nA,p1\nB///C,p2\n",
    ],
)
def test_annotations_as_platforms_write_them(tmp_path, text):
    (tmp_path / "annotation").write_text(text)
    assert read_annotation(tmp_path / "annotation") == {
        "id": ["p1", "p2"],
        "symbol": ["A", "B///C"],
    }


@pytest.mark.parametrize("cells", [("a kinase", "a ligase", "not known"), ("G1", "G1", "G1")])
def test_an_annotation_may_describe_genes_that_are_named_already(tmp_path, cells):
    rows = [f"{gene}\t{cell}\n" for gene, cell in zip(("TP53", "MYC", "SOX2"), cells, strict=True)]
    (tmp_path / "annotation").write_text("".join(["gene\tnote\n", *rows]))
    annotation = read_annotation(tmp_path / "annotation")
    assert annotation["id"] == annotation["symbol"] == ["TP53", "MYC", "SOX2"]
    assert annotation["note"] == list(cells)


@pytest.mark.parametrize(
    ("heading", "cell", "control"),
    [
        ("perturbed", "B KO", "WT"),
        ("Perturbed gene", "ΔB", "wild type"),
        ("Knock-out", "b", "none"),
        ("KD", "siB", "siControl"),
        ("perturbation", "B-/-", "-"),
        ("target_gene", "B (knockdown)", "non-targeting"),
    ],
)
def test_perturbations_are_read_as_people_write_them(heading, cell, control):
    data = frame(noise(3, 8), "ABC")
    cells = {"sample": data.columns, heading: [cell] * 2 + [control] * 6, "OE": ["yes", "no"] * 4}
    result = prepared(data, samples=pd.DataFrame(cells))
    acted = {(result.genes[gene], result.samples["sample"][at]) for gene, at in result.perturbed}
    assert acted == {("B", "sample0"), ("B", "sample1")}
    assert not [finding for finding in result.findings if "ignored" in finding.text]
