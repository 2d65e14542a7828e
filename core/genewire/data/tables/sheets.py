"""The sheets of an Excel workbook, as rows of text."""

import datetime
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from genewire.data import limits
from genewire.data.tables.cells import Row
from genewire.data.tables.source import Source
from genewire.errors import DataError

Cells = tuple[int, list[Any]]
"""A row's number, and its cells as the workbook holds them."""

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COLUMN, _ROW = re.compile(rb'c r="([A-Z]{1,3})\d'), re.compile(rb'row r="(\d{1,9})"')


def is_workbook(source: Source) -> bool:
    return source.starts_with(_ZIP, _OLD_EXCEL)


@contextmanager
def open_workbook(source: Source) -> Iterator[CalamineWorkbook]:
    try:
        if source.starts_with(_ZIP):
            _check_size(source)
        with source.path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            yield workbook
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
    ):
        raise DataError(
            f"{source.name} is not an Excel workbook that can be opened. If it is a zip archive, "
            "unpack it and choose the table inside. Otherwise save it again as .xlsx, with "
            "no password."
        ) from None


def sheet_cells(workbook: CalamineWorkbook, sheet: str) -> Iterator[Cells]:
    cells = workbook.get_sheet_by_name(sheet, load_merged_cells=False)
    return enumerate(() if cells.start is None else cells.iter_rows(), 1)


def sheet_rows(workbook: CalamineWorkbook, sheet: str) -> Iterator[Row]:
    return map(as_row, sheet_cells(workbook, sheet))


def as_row(numbered: Cells) -> Row:
    return Row(numbered[0], [as_text(cell) for cell in numbered[1]])


def as_text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e15 else repr(cell)
    if isinstance(cell, datetime.date):
        return cell.strftime("%Y-%m-%d")
    return str(cell).strip()


def _check_size(source: Source) -> None:
    """A sheet is loaded as a full rectangle, so one far cell could take all the memory."""
    with zipfile.ZipFile(source.path) as archive:
        limits.check_unpacked(source.name, sum(item.file_size for item in archive.infolist()))
        for item in (name for name in archive.namelist() if "worksheets/" in name):
            rows = columns = 0
            with archive.open(item) as sheet:
                while block := sheet.read(4_000_000):
                    rows = max([rows, *map(int, _ROW.findall(block))])
                    columns = max([columns, *map(_column_number, set(_COLUMN.findall(block)))])
                    limits.check_cells(source.name, rows * columns, workbook=True)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
