import numpy as np
import openpyxl
import pandas as pd
import pytest

from genewire.network import sheets


def written(table, path):
    with path.open("wb") as file:
        sheets.write_sheet(table, "links", file)
    return path


@pytest.mark.parametrize("engine", ["openpyxl", "calamine"])
def test_gaps_and_every_kind_of_cell_keep_their_place(tmp_path, monkeypatch, engine):
    monkeypatch.setattr(sheets, "_ROWS_AT_ONCE", 2)
    table = pd.DataFrame(
        {
            "gene": ["=A1", None, "<b> & c", " 1-Mar ", "007"],
            "p": [np.nan, 1e-300, 0.1 + 0.2, np.nan, -2.5],
            "lag": [0, 1, 2, 1, 0],
            "required": [True, False, False, True, True],
        }
    )
    path = written(table, tmp_path / "table.xlsx")
    pd.testing.assert_frame_equal(pd.read_excel(path, engine=engine), table, check_exact=True)
    assert openpyxl.load_workbook(path, read_only=True).active.calculate_dimension() == "A1:D6"


def test_what_a_workbook_cannot_hold_becomes_text(tmp_path):
    table = pd.DataFrame({"gene": ["a\x01b", "_x0041_"], "fold": [np.inf, 2]})
    path = written(table, tmp_path / "table.xlsx")
    assert pd.read_excel(path, engine="calamine").equals(table)


def test_an_empty_table_keeps_its_heading(tmp_path):
    path = written(pd.DataFrame({"gene": []}), tmp_path / "table.xlsx")
    assert list(openpyxl.load_workbook(path).active.values) == [("gene",)]
