"""A table as an Excel workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO
from xml.sax.saxutils import escape

import numpy as np
import pandas as pd

from genewire.errors import LimitError

_MOST_ROWS = 1_048_575
_ROWS_AT_ONCE = 50_000
_SHEET = "xl/worksheets/sheet1.xml"
_EMPTY = "<c/>"
# Excel spells what XML cannot hold as _xHHHH_, so text that already looks so is protected.
_SPELLED_OUT = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


def write_sheet(rows: pd.DataFrame, title: str, file: BinaryIO) -> None:
    """Names are written as text, so that a spreadsheet makes no date or formula of them."""
    if len(rows) > _MOST_ROWS:
        raise LimitError(f"The table has {len(rows):,} rows, more than Excel opens. Use .tsv.")
    # XlsxWriter takes one cell at a time, so it makes all but the rows.
    with (
        zipfile.ZipFile(_headed_workbook(rows, title)) as headed,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as workbook,
    ):
        for name in headed.namelist():
            if name != _SHEET:
                workbook.writestr(name, headed.read(name))
        head, end, tail = headed.read(_SHEET).partition(b"</sheetData>")
        head = re.sub(
            rb'(<dimension ref=")[^"]*?([A-Z]+)1"', rb'\1A1:\g<2>%d"' % (len(rows) + 1), head
        )
        with workbook.open(_SHEET, "w") as sheet:
            sheet.write(head)
            sheet.writelines(_blocks(rows))
            sheet.write(end + tail)


def _headed_workbook(rows: pd.DataFrame, title: str) -> io.BytesIO:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet, bold = workbook.add_worksheet(title), workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, rows.shape[1], 14)
        for column, heading in enumerate(rows.columns):
            sheet.write_string(0, column, heading, bold)
    return file


def _blocks(rows: pd.DataFrame) -> Iterator[bytes]:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        columns = [_cells(column) for _, column in rows.iloc[start : start + _ROWS_AT_ONCE].items()]
        numbered = enumerate(zip(*columns, strict=True), start + 2)
        yield "".join(f'<row r="{at}">{"".join(cells)}</row>' for at, cells in numbered).encode()


def _cells(column: pd.Series) -> list[str]:
    """Each distinct value is spelled once. A missing one has the code -1."""
    codes, values = pd.factorize(column)
    return list(np.array([*map(_cell, values.tolist()), _EMPTY], dtype=object)[codes])


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return f'<c t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float) and abs(value) != np.inf:
        return f"<c><v>{value}</v></c>"
    text = _SPELLED_OUT.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(str(value)))
    return f'<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
