"""PCL and CDT, the formats of Cluster and TreeView."""

from genewire.data.dataset import Dataset
from genewire.data.tables.layout import Layout
from genewire.data.tables.matrix import head_rows, read_body
from genewire.data.tables.source import Lines, Source
from genewire.errors import DataError

_OWN_COLUMNS = {"GID", "NAME", "GWEIGHT", "GORDER"}
_OWN_ROWS = {"AID", "EWEIGHT", "EORDER"}


def is_cluster(head: list[str]) -> bool:
    cells = head[0].upper().split("\t")
    rows = {line.split("\t")[0].upper() for line in head[1:4]}
    return len(cells) > 2 and (cells[0] == "GID" or "GWEIGHT" in cells or bool(rows & _OWN_ROWS))


def read_cluster(lines: Lines, source: Source) -> Dataset:
    source.check_cells("\t")
    header, *rows = [row for row in head_rows(lines, "\t") if row.filled]
    headings = header.cells[: header.width]
    clustered = headings[0].upper() == "GID"
    id_column = int(clustered)
    own = [column for column, heading in enumerate(headings) if heading.upper() in _OWN_COLUMNS]
    values = list(range(max([id_column, *own]) + 1, len(headings)))
    labels = [row.cells[0].upper() for row in rows[:20]]
    # TreeView allows any annotation rows above EWEIGHT.
    skipped = max(
        (index + 1 for index, label in enumerate(labels) if label in _OWN_ROWS), default=0
    )
    if not values or skipped >= len(rows):
        raise DataError(f"{lines.name} has a PCL or CDT header but no values. Export it again.")
    info = [
        c
        for c in range(id_column + 1, values[0])
        if headings[c].upper() not in {"GWEIGHT", "GORDER"}
    ]
    properties = {
        row.cells[0]: (row.cells + [""] * len(headings))[values[0] : len(headings)]
        for row in rows[:skipped]
        if row.cells[0].upper() not in _OWN_ROWS
    }
    layout = Layout(rows[skipped].line, headings, id_column, values, info, properties)
    return read_body(lines, layout, "CDT" if clustered or "AID" in labels else "PCL")
