"""Excel workbooks. Without a choice, the first sheet that looks like a matrix is read."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np
from python_calamine import CalamineWorkbook

from genewire.arrays import Floats
from genewire.data.dataset import Dataset
from genewire.data.findings import note
from genewire.data.limits import MIN_SAMPLES
from genewire.data.names import NameIndex
from genewire.data.readers.delimited import as_laid_out
from genewire.data.tables.cells import choose_decimal, is_missing
from genewire.data.tables.layout import find_layout
from genewire.data.tables.matrix import HEAD_LINES, BodyReader, Part, assemble
from genewire.data.tables.sheets import (
    Cells,
    as_row,
    as_text,
    open_workbook,
    sheet_cells,
    sheet_rows,
)
from genewire.data.tables.source import Source
from genewire.errors import DataError, OptionError, some

_HEAD_CELLS = 500_000


def read_workbook(source: Source, sheet: str | None) -> Dataset:
    with open_workbook(source) as workbook:
        names = workbook.sheet_names
        if not names:
            raise DataError(f"{source.name} has no sheets. Save it again as .xlsx.")
        if sheet is None:
            sheet = _first_matrix(workbook)
        elif found := NameIndex(names).rows(sheet):
            sheet = names[found[0]]
        else:
            raise OptionError(
                f'{source.name} has no sheet "{sheet}". Choose from {some(names, 30)}.'
            )
        place = f'{source.name}, sheet "{sheet}"'
        rows = sheet_cells(workbook, sheet)
    # Long rows take long to look at, so fewer of them decide the layout.
    head = list(islice(rows, 1))
    head += islice(rows, min(HEAD_LINES, 20 + _HEAD_CELLS // len(head[0][1])) - 1 if head else 0)
    layout = find_layout(list(map(as_row, head)), place)
    body = head[layout.first_line - 1 :]
    decimal = choose_decimal(list(map(as_row, body[:100])), layout.value_columns, place, "\t")
    reader = BodyReader(place, layout, decimal=decimal, line_word="row")
    table = as_laid_out(
        assemble(reader, _parts(reader, chain(body, rows)), "Excel workbook"), layout
    )
    table = replace(table, name=source.name, sheets=names, sheet=sheet)
    if len(names) == 1:
        return table
    text = f'Read the sheet "{sheet}". The setting "sheet" chooses another:'
    return table.with_findings(note("sheet", text, [name for name in names if name != sheet]))


def _parts(reader: BodyReader, rows: Iterable[Cells]) -> Iterator[Part]:
    """Numbers are taken as they are. Only a row that may be something else is read as text."""
    layout, text_columns = reader.layout, reader.text_columns
    width = 1 + max(layout.value_columns + text_columns)
    heading = next(filter(None, layout.headings), None)
    for numbered in rows:
        cells = numbered[1]
        values = _numbers([cells[column] for column in layout.value_columns])
        first = next(filter(None, map(as_text, cells)), "#")
        if values is None or first == heading or first[0] == "#" or set(cells[width:]) - {""}:
            yield reader.parse_rows([as_row(numbered)])
        else:
            yield Part(values[None], [[as_text(cells[column])] for column in text_columns], [])


def _numbers(cells: list[Any]) -> Floats | None:
    """None unless there are numbers, and nothing else but marks for "missing"."""
    kinds = set(map(type, cells))
    if kinds == {float, str}:
        cells = [np.nan if type(cell) is str and is_missing(cell) else cell for cell in cells]
        kinds = set(map(type, cells))
    return np.array(cells) if kinds == {float} else None


def _first_matrix(workbook: CalamineWorkbook) -> str:
    widths = {}
    for name in workbook.sheet_names:
        if len(workbook.sheet_names) == 1:
            return name
        try:
            head = list(islice(sheet_rows(workbook, name), HEAD_LINES))
            widths[name] = len(find_layout(head, name).value_columns)
        except DataError:
            widths[name] = 0
        if widths[name] >= MIN_SAMPLES:
            break
    return max(widths, key=widths.__getitem__)
