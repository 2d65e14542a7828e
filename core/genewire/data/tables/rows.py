"""The rows of delimited text, or of a workbook's first sheet."""

from collections.abc import Iterator

from genewire.data.tables.cells import Row, find_separator, split_rows
from genewire.data.tables.sheets import is_workbook, open_workbook, sheet_rows
from genewire.data.tables.source import Source


def source_rows(source: Source) -> Iterator[Row]:
    if is_workbook(source):
        with open_workbook(source) as workbook:
            yield from sheet_rows(workbook, workbook.sheet_names[0])
    else:
        with source.lines() as lines:
            separator = find_separator(lines)
            yield from split_rows(lines, separator, lines.number + 1, source.name)
