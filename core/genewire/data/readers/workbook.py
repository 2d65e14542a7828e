"""Excel workbooks. Without a choice, the first sheet that looks like a matrix is read."""

from dataclasses import replace
from itertools import islice

from python_calamine import CalamineWorkbook

from genewire.data.dataset import Dataset
from genewire.data.findings import note
from genewire.data.limits import MIN_SAMPLES
from genewire.data.names import NameIndex
from genewire.data.readers.delimited import as_laid_out
from genewire.data.tables.cells import choose_decimal
from genewire.data.tables.layout import find_layout
from genewire.data.tables.matrix import HEAD_LINES, BodyReader, assemble
from genewire.data.tables.sheets import open_workbook, sheet_rows
from genewire.data.tables.source import Source
from genewire.errors import DataError, OptionError, some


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
        rows = list(sheet_rows(workbook, sheet))
    layout = find_layout(rows[:HEAD_LINES], place)
    body = rows[layout.first_line - 1 :]
    decimal = choose_decimal(body[:100], layout.value_columns, place, "\t")
    reader = BodyReader(place, layout, decimal=decimal, line_word="row")
    table = as_laid_out(assemble(reader, [reader.parse_rows(body)], "Excel workbook"), layout)
    table = replace(table, name=source.name, sheets=names, sheet=sheet)
    if len(names) == 1:
        return table
    text = f'Read the sheet "{sheet}". The setting "sheet" chooses another:'
    return table.with_findings(note("sheet", text, [name for name in names if name != sheet]))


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
