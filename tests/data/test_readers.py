import gzip
import zipfile

import anndata
import h5py
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import genewire
from genewire.data import limits
from genewire.data.prepare import PrepareOptions, prepare
from genewire.data.tables import blocks, source
from tests.data.samples import BODY, CSV, FILES, FORMATS, GENES, HEADER, SAMPLES, TABLE, TSV, VALUES


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "data.txt"

    def read_content(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return genewire.read(path, **options)

    return read_content


@pytest.fixture(scope="module")
def annotated():
    anndata.settings.allow_write_nullable_strings = True
    about = pd.DataFrame(
        {
            "kind": pd.Categorical([*"aabb", None, "c"]),
            "age": pd.array([1, None, 3, 4, 5, 6], "Int64"),
        },
        SAMPLES,
    )
    return anndata.AnnData(VALUES.T.copy(), about, pd.DataFrame(index=GENES))


def assert_is_the_table(dataset):
    assert (dataset.genes, dataset.samples) == (GENES, SAMPLES)
    np.testing.assert_array_equal(dataset.values, VALUES)


@pytest.mark.parametrize("wide_from", [0, 2000])
@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_matrix(read, name, wide_from, monkeypatch):
    monkeypatch.setattr(blocks, "_WIDE", wide_from)
    dataset = read(FILES[name])
    assert_is_the_table(dataset)
    assert name not in FORMATS or dataset.format == name


@pytest.mark.parametrize(
    "name", ["GCT 1.3", "GEO series matrix", "GEO GDS SOFT", "GEO family SOFT"]
)
def test_sample_metadata_is_kept_as_text(read, name):
    assert read(FILES[name]).sample_info["dose"] == ["00", "01", "02", "03", "04", "05"]


@pytest.mark.parametrize("name", ["tab", "blank rows", "GEO family SOFT", "GEO GDS SOFT"])
def test_the_size_of_blocks_changes_nothing(read, name, monkeypatch):
    monkeypatch.setattr(source, "_BLOCK", 40)
    assert_is_the_table(read(FILES[name]))


def test_a_wide_table_keeps_quoted_names_and_places_its_faults(read):
    values = np.random.default_rng(0).normal(size=(4, 2100)).round(3)
    values[1, 7] = np.nan
    genes = [f"gene{number}" for number in range(2100)]
    for names in (["NA", "b", "c", "d"], ["a, b", "b", "c", "d"], ['a "x"', "b", "c", "d"]):
        table = pd.DataFrame(values, pd.Index(names, name="sample"), genes)
        dataset = read(table.to_csv(quoting=2))
        assert (dataset.genes, dataset.samples) == (genes, names)
        np.testing.assert_array_equal(dataset.values, values.T)
    with pytest.raises(genewire.DataError, match=r'line 6: e has "1\.5" for gene2099'):
        read(table.to_csv(sep=";", decimal=",") + "e" + ";1" * 2099 + ";1.5\n")


def test_a_workbook_may_mix_numbers_text_and_rows_that_are_no_data(read, tmp_path):
    rows = [["gene", 1, 2, 3, 4, 5, 6], *([g, *v] for g, v in zip(GENES, VALUES, strict=True))]
    rows = [["n/a" if cell != cell else cell for cell in row] for row in rows]
    rows[3] = list(map(str, rows[3]))
    rows[5:5] = [[], rows[0], ["# checked", 2027]]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "mixed.xlsx")
    dataset = genewire.read(tmp_path / "mixed.xlsx")
    assert dataset.genes == GENES
    np.testing.assert_array_equal(dataset.values, VALUES)
    book.active.append(["last", 1, 2, 3, 4, 5, True])
    book.save(tmp_path / "mixed.xlsx")
    with pytest.raises(genewire.DataError, match='row 13: last has "True"'):
        genewire.read(tmp_path / "mixed.xlsx")


def test_a_fault_deep_in_a_file_is_placed_on_its_line(read, monkeypatch):
    monkeypatch.setattr(source, "_BLOCK", 2000)
    with pytest.raises(genewire.DataError, match='line 802: last has "x" for ko_3'):
        read(HEADER + "".join(BODY) * 100 + "last\t1\t2\t3\t4\t5\tx\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        (HEADER, "no rows of numbers"),
        (TSV + "short\t1\t2\n", "line 10: short has 3 cells, but the table has 7"),
        (HEADER + "first\t1\t2\n" + "".join(BODY), "line 2: first has 3 cells"),
        (TSV + "long\t1\t2\t3\t4\t5\t6\t7\n", "line 10: long has 8 cells"),
        (TSV + "alone\n", "line 10: alone has 1 cell"),
        (
            TSV + "bad\t1\thigh\t3\t4\t5\t6\n",
            'line 10: bad has "high" for wt_2.*leave the cell empty',
        ),
        (
            HEADER + "bad\tlow\thigh\tlow\t?!\t5\t6\n" + "".join(BODY),
            'line 2: bad has "low" for wt_1',
        ),
        (TSV + "mixed\t1,5\t2\t3\t4\t5\t6\n", '"1,5" for wt_1.*with a point'),
        ("gene\ta\tb\nA\t1,234\t5\nB\t2\t3,456\n", '"1,234" could mark decimals or thousands'),
        ("gene;a;b;c\n" + "A;3.165;393;2.259\n" * 4, '"3.165" could mark decimals or thousands'),
        (HEADER + "A\t<LOD\t1\t2\t3\t4\t5\n" * 9 + "".join(BODY), 'A has "<LOD" for wt_1'),
        (CSV.replace("wt_2", ""), "column 3 holds values but has no name"),
        (TSV.encode("utf-16"), "not UTF-8.*CSV UTF-8"),
        (TSV.replace("β", "é").encode("cp1252"), "not UTF-8"),
        (FILES["gzip"][:60], "damaged or incomplete gzip"),
        (FILES["workbook"][:500], "not an Excel workbook"),
        (
            FORMATS["GEO series matrix"].removesuffix("!series_matrix_table_end\n"),
            "ends in the middle",
        ),
        (
            f"!Series_title\tA\n!series_matrix_table_begin\n{HEADER}!series_matrix_table_end\n",
            "supplementary files",
        ),
        (FORMATS["GCT 1.2"].replace("8\t6", "8\t5"), "declares 5 samples"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_bad_files_name_the_place_and_the_remedy(read, content, message):
    with pytest.raises(genewire.DataError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('gene,a,b\nA,"1,234",5\nB,2,"1,003,456"\n', [[1234, 5], [2, 1003456]]),
        ("gene;a;b\nA;1.234,5;5\nB;2;0,25\n", [[1234.5, 5], [2, 0.25]]),
        ("gene;a;b\nA;1,234;5\nB;2;3\n", [[1.234, 5], [2, 3]]),
        ("gene\ta\tb\nA\t1 234\t-Inf\nB\t2\t3\n", [[1234, np.nan], [2, 3]]),
    ],
)
def test_thousands_and_infinities(read, content, expected):
    np.testing.assert_array_equal(read(content).values, expected)


def test_numbers_as_names(read):
    times = read("gene,0,15,15\nA,1,2,3\nB,4,5,6\n")
    assert (times.genes, times.samples) == (["A", "B"], ["0", "15", "15"])
    assert read("strain,wt,wt,ko,ko\ngene,0,5,10,15\nA,1,2,3,4\nB,4,5,6,7\n").genes == ["A", "B"]
    for corner in ("GeneID,", ",", ""):
        entrez = read(f"{corner}s1,s2\n7157,1.5,2\n672,4,5.5\n")
        assert (entrez.genes, entrez.samples) == (["7157", "672"], ["s1", "s2"])


def test_row_numbers_do_not_replace_numeric_identifiers(read):
    assert read('"","GeneID","s1","s2"\n"1",7157,1.5,2\n"2",672,4,5.5\n').genes == ["7157", "672"]


def test_of_two_units_side_by_side_the_counts_are_read(read):
    dataset = read("gene,a_FPKM,b_FPKM,a_count,b_count\nA,1.5,2.5,10,20\nB,0.5,1.5,3,4\n")
    assert (dataset.samples, dataset.values.tolist()) == (
        ["a_count", "b_count"],
        [[10, 20], [3, 4]],
    )


def test_tables_whose_rows_are_samples(read):
    dream = read('"Time"\tG1\tG2\n\n0\t.1\t.2\n50\t.3\t.4\n\n0\t.5\t.6\n50\t.7\t.8\n')
    assert dream.sample_info == {
        "series": ["series1", "series1", "series2", "series2"],
        "time": ["0", "50", "0", "50"],
    }
    np.testing.assert_array_equal(dream.values, [[0.1, 0.3, 0.5, 0.7], [0.2, 0.4, 0.6, 0.8]])
    banjo = read("1 0 2\r\n0 0 1\r\n")
    assert (banjo.format, banjo.scale, banjo.values.tolist()) == (
        "Banjo observations",
        "discrete",
        [[1, 0], [0, 0], [2, 1]],
    )
    assert read(TABLE.T.to_csv(index=False)).genes == GENES


def test_doubt_about_orientation_is_reported_and_can_be_settled(read):
    table = (
        TABLE.set_axis([f"a{i}" for i in range(8)])
        .set_axis([f"b{i}" for i in range(6)], axis=1)
        .to_csv()
    )
    assert [finding.topic for finding in read(table).findings] == ["orientation"]
    assert read(table, orientation="genes-in-columns").genes[0] == "b0"
    assert read(table, samples={"sample": ["a1", "a2"]}).genes[0] == "b0"


def test_a_sheet_can_be_chosen(read):
    np.testing.assert_allclose(read(FILES["workbook"], sheet="other").values, VALUES + 1)
    with pytest.raises(genewire.OptionError, match="Choose from About, Data, Other"):
        read(FILES["workbook"], sheet="Fourth")


@pytest.mark.parametrize("store", [np.asarray, sparse.csr_matrix, sparse.csc_matrix])
def test_h5ad_agrees_with_anndata(annotated, store, tmp_path):
    data = annotated.copy()
    data.X, data.layers["doubled"], data.raw = (
        store(VALUES.T),
        2 * VALUES.T,
        annotated[:, :3].copy(),
    )
    data.write_h5ad(tmp_path / "cells.h5ad")
    for dataset in (genewire.read(tmp_path / "cells.h5ad"), genewire.read(data)):
        assert_is_the_table(dataset)
        assert dataset.sample_info == {
            "kind": ["a", "a", "b", "b", "", "c"],
            "age": ["1", "", "3", "4", "5", "6"],
        }
    assert genewire.read(tmp_path / "cells.h5ad", sheet="raw").genes == GENES[:3]
    np.testing.assert_array_equal(
        genewire.read(tmp_path / "cells.h5ad", sheet="doubled").values, 2 * VALUES
    )


def test_h5ad_may_not_reach_into_other_files(annotated, tmp_path):
    annotated.write_h5ad(tmp_path / "other.h5ad")
    with h5py.File(tmp_path / "link.h5ad", "w") as file:
        file["X"] = h5py.ExternalLink(str(tmp_path / "other.h5ad"), "X")
    with pytest.raises(genewire.DataError, match="refers to other files"):
        genewire.read(tmp_path / "link.h5ad")


def test_data_frames():
    for table in (TABLE, TABLE.reset_index(), TABLE.T, TABLE.T.reset_index(drop=True)):
        dataset = genewire.read(table)
        assert dataset.genes == GENES
        np.testing.assert_array_equal(dataset.values, VALUES)
    with pytest.raises(genewire.DataError, match='ko_1 of the DataFrame holds "x" for TP53'):
        genewire.read(TABLE.astype(object).mask(VALUES[5, 3] == TABLE, "x"))


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("MAX_FILE_BYTES", TSV),
        ("MAX_UNPACKED_BYTES", gzip.compress(b"0" * 10_000)),
        ("MAX_UNPACKED_BYTES", FILES["workbook"]),
        ("MAX_WORKBOOK_CELLS", FILES["workbook"]),
        *(("MAX_CELLS", content) for content in (TSV, *FORMATS.values())),
        ("MAX_LINE_CHARACTERS", TSV),
    ],
    ids=lambda value: value if str(value).startswith("MAX") else "",
)
def test_files_past_a_limit_are_refused(read, limit, content, monkeypatch):
    monkeypatch.setattr(limits, limit, 30)
    with pytest.raises(genewire.LimitError, match="the limit of"):
        read(content)


def test_a_workbook_that_understates_its_size_is_not_loaded(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "gene", 1
    book.save(tmp_path / "honest.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "honest.xlsx") as honest,
        zipfile.ZipFile(tmp_path / "far.xlsx", "w") as far,
    ):
        for name in honest.namelist():
            far.writestr(name, honest.read(name).replace(b'ref="A1:XFD1048576"', b'ref="A1"'))
    for name in ("honest.xlsx", "far.xlsx"):
        with pytest.raises(genewire.LimitError, match="cells in a workbook"):
            genewire.read(tmp_path / name)


_SCRAPS = st.sampled_from(
    [
        b"",
        b"\t",
        b"\n",
        b",",
        b'"',
        b"#",
        b"!",
        b"^",
        b"\0",
        b"\xff",
        b"1e999",
        b"-",
        b"x",
        b"9" * 30,
    ]
)


@pytest.mark.parametrize(
    "name",
    [
        "tab",
        "semicolon and decimal commas",
        "spaces",
        *FORMATS,
        "gzip",
        "workbook",
        "dream",
        "banjo",
        "h5ad",
    ],
)
@given(
    damage=st.lists(
        st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 5, 60, 10**6]), _SCRAPS),
        min_size=1,
        max_size=3,
    )
)
def test_a_damaged_file_gives_a_matrix_or_a_clear_error(read, intact, name, damage):
    content = intact[name]
    for place, removed, scrap in damage:
        at = int(place * len(content))
        content = content[:at] + scrap + content[at + removed :]
    try:
        dataset = read(content)
        prepared = prepare(dataset, PrepareOptions())
    except genewire.DataError as refusal:
        assert "data.txt" in str(refusal)
    else:
        assert dataset.values.shape == (len(dataset.genes), len(dataset.samples))
        assert np.isfinite(prepared.values).all()


@pytest.fixture(scope="module")
def intact(annotated, tmp_path_factory):
    path = tmp_path_factory.mktemp("h5ad") / "cells.h5ad"
    annotated.write_h5ad(path)
    dream = TABLE.T.set_axis(pd.Index(range(6), name="Time")).to_csv(sep="\t").encode()
    return FILES | {
        "h5ad": path.read_bytes(),
        "dream": dream,
        "banjo": b"0 1 2\n1 1 0\n2 0 1\n" * 3,
    }
