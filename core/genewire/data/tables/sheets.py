"""The sheets of an Excel workbook, as rows of text."""

import datetime
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineWorkbook

from genewire.data import limits
from genewire.data.tables.cells import Row
from genewire.data.tables.source import Source
from genewire.errors import DataError

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXTENT = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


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


def sheet_rows(workbook: CalamineWorkbook, sheet: str) -> Iterator[Row]:
    cells = workbook.get_sheet_by_name(sheet)
    if cells.start is not None:
        for number, row in enumerate(cells.iter_rows(), 1):
            yield Row(number, [_text(cell) for cell in row])


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e15 else repr(cell)
    if isinstance(cell, datetime.date):
        return cell.strftime("%Y-%m-%d")
    return str(cell).strip()


def _check_size(source: Source) -> None:
    """A sheet is loaded whole, so its size is checked from what it declares."""
    with zipfile.ZipFile(source.path) as archive:
        limits.check_unpacked(source.name, sum(item.file_size for item in archive.infolist()))
        for item in archive.namelist():
            if "worksheets/" in item:
                with archive.open(item) as sheet:
                    extent = _EXTENT.search(sheet.read(4096))
                if extent:
                    columns = sum((c - 64) * 26**i for i, c in enumerate(reversed(extent[1])))
                    limits.check_cells(source.name, columns * int(extent[2]), workbook=True)
