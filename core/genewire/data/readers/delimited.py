"""Delimited text, as R, pandas and Excel write it, and Banjo's bare observations."""

import re
from dataclasses import replace

from genewire.data.dataset import Dataset
from genewire.data.names import column_key
from genewire.data.readers.dream import as_time_series
from genewire.data.tables.cells import find_separator
from genewire.data.tables.layout import Layout, find_layout
from genewire.data.tables.matrix import head_rows, read_body
from genewire.data.tables.source import Lines, Source

_FORMATS = {"\t": "TSV", ",": "CSV", ";": "CSV (semicolons)"}


def read_delimited(lines: Lines, source: Source) -> Dataset:
    separator = find_separator(lines)
    source.check_cells(separator)
    layout = find_layout(head_rows(lines, separator), lines.name)
    format = _FORMATS.get(separator, "delimited text")
    return as_laid_out(read_body(lines, layout, format, separator=separator), layout)


def as_laid_out(table: Dataset, layout: Layout) -> Dataset:
    """Turn a table whose rows can only be samples. Any other is left for `orient` to judge."""
    table = replace(table, swappable=True)
    if layout.id_column is not None:
        corner = column_key(layout.headings[layout.id_column])
        if re.fullmatch(r"(gene|probe|probeset|transcript)s?(id|name|symbol|)|idref|y?orf", corner):
            return replace(table, rows_called="gene")
        if re.fullmatch(r"(sample|cell|patient|subject)s?(id|name|)|barcode", corner):
            return replace(table, rows_called="sample")
        return table
    if not layout.has_header:
        return replace(table.transposed(), format="Banjo observations")
    if column_key(layout.headings[0]) == "time":
        return as_time_series(table, layout.headings[0])
    return table.transposed()
