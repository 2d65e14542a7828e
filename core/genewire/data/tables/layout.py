"""Find, from a table's first rows, its header and which columns hold values."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

from genewire.data.dataset import Columns
from genewire.data.names import column_key
from genewire.data.tables.cells import Row, are_plain_numbers, is_missing, is_number
from genewire.data.tables.headings import (
    counts_rows,
    describes_genes,
    is_sample_property,
    labels_identifiers,
    measurement_columns,
    names_identifiers,
)
from genewire.errors import DataError


@dataclass(frozen=True)
class Layout:
    first_line: int
    """Where the rows of values begin."""
    headings: list[str]
    """One for each column, empty where the table has none."""
    id_column: int | None
    value_columns: list[int]
    info_columns: list[int] = field(default_factory=list)
    column_info: Columns = field(default_factory=dict)
    """Rows of the header that describe the value columns."""

    @property
    def has_header(self) -> bool:
        return any(self.headings)


def table_rows(rows: Sequence[Row]) -> list[Row]:
    """Drop blank rows, and the titles and comments above the table."""
    rows = [row for row in rows if row.filled]
    plain = [row for row in rows if not row.cells[0].startswith("#")] or rows
    if not plain:
        return []
    usual = statistics.median_high(row.width for row in plain[len(plain) // 2 :])
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in plain[-5:])
    for index, row in enumerate(rows):
        commented = row.cells[0].startswith("#")
        follows = rows[index + 1 : index + 2]
        # A header may be written as a comment; it is then the last one, and as wide as the table.
        if commented and (row.width != usual or any(r.cells[0].startswith("#") for r in follows)):
            continue
        wide = row.width >= usual - 1 or row.filled > max(2, (usual - margin) / 2)
        # Over two columns, one word is R's header, unless a gap or a real header follows it.
        titles = any(r.line > row.line + 1 or names_identifiers(r.cells[0]) for r in follows)
        if wide and (row.filled > 1 or usual - margin == 1 or (usual - margin == 2 and not titles)):
            return rows[index:]
    return rows


def find_layout(rows: Sequence[Row], name: str) -> Layout:
    rows = table_rows(rows)
    if not rows:
        raise DataError(
            f"{name} is empty. Choose a file with genes in rows and samples in columns."
        )
    top, body = _split_header(rows)
    if not body:
        raise DataError(
            f"{name} has no rows of numbers. It needs a header of sample names, then a row for "
            "each gene: its name, and a number for each sample."
        )
    header = max(top, key=lambda row: len(set(row.cells) - {""}), default=None)
    headings = _headings(header, body)
    kinds = [_kind(body, column) for column in range(len(headings))]
    id_column = _id_column(headings, kinds, body)
    values = _value_columns(headings, kinds, id_column, body)
    if not values:
        raise DataError(
            f"{name} has no columns of numbers, so it is not an expression matrix. If it is a "
            "sample sheet, an annotation, a gene list or genotypes, add it beside the matrix."
        )
    if header and (unnamed := [column for column in values if not headings[column]]):
        raise DataError(
            f"{name}, line {header.line}: column {unnamed[0] + 1} holds values but has no name "
            "in the header. Name it, or remove it."
        )
    taken = {id_column, *values}
    info = [c for c, kind in enumerate(kinds) if c not in taken and (headings[c] or kind == "text")]
    column_info = {}
    for row in (row for row in top if row is not header):
        label = _cell(row, id_column or 0) or "group"
        column_info[label] = [_cell(row, column) for column in values]
    return Layout(body[0].line, headings, id_column, values, info, column_info)


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _numeric_share(row: Row, columns: Sequence[int]) -> float:
    cells = [cell for column in columns if not is_missing(cell := _cell(row, column))]
    return sum(map(is_number, cells)) / len(cells) if cells else 1.0


def _split_header(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    later = rows[len(rows) // 2 :][:20]
    width = min(max(row.width for row in later), 300)
    numeric = [column for column in range(width) if _kind(later, column) == "number"]
    first = next((i for i, row in enumerate(rows) if _numeric_share(row, numeric) > 0.5), len(rows))
    if not numeric:
        return rows[:1], rows[1:]
    if first == 0 and len(rows) > 1 and _is_numeric_header(rows[0], rows[1:], numeric):
        first = 1
    first = min(first, 1)
    while 0 < first < len(rows) - 1 and _continues_header(rows[:first], rows[first], numeric):
        first += 1
    return rows[:first], rows[first:]


def _continues_header(above: list[Row], row: Row, numeric: list[int]) -> bool:
    """Whether a row describes the samples, or names them below a row of groups."""
    share = _numeric_share(row, numeric)
    if share == 0 or is_sample_property(row.cells[0]):
        return True
    names = [[_cell(earlier, column) for column in numeric] for earlier in above]
    named = any(len(set(cells) - {""}) >= len(cells) - 1 for cells in names)
    heads_names = len(row.cells[0]) > 1 and names_identifiers(row.cells[0])
    return not named and (share <= 0.5 or heads_names)


def _is_numeric_header(row: Row, body: list[Row], numeric: list[int]) -> bool:
    """Whether a first row of numbers names the samples, as times do."""
    if len(row.cells) == len(body[0].cells) - 1:
        return True
    corner = row.cells[0]
    if not is_number(corner) and (names_identifiers(corner) or is_sample_property(corner)):
        return True

    def whole(row: Row) -> bool:
        return all(_cell(row, column).isdecimal() for column in numeric)

    rising = [int(_cell(row, column)) for column in numeric] if whole(row) else []
    if len(rising) > 5 and rising == sorted(set(rising)):
        return True
    return bool(rising) and not is_number(corner) and not any(map(whole, body[:20]))


def _headings(header: Row | None, body: list[Row]) -> list[str]:
    length = statistics.mode(len(row.cells) for row in body)
    if header is None:
        return [""] * length
    cells = [header.cells[0].lstrip("# "), *header.cells[1:]]
    filled = max(row.width for row in body if len(row.cells) == length)
    # R writes no heading over the row names.
    short = header.width == filled - 1 and len(cells) < length
    heads_first_column = names_identifiers(cells[0]) and not (
        _kind(body, 1) == "text" or _cell(body[0], 0) in {"0", "1"}
    )
    if short and cells[0] and not heads_first_column:
        cells = ["", *cells]
    return cells[: max(header.width + short, length)] + [""] * (length - len(cells))


def _kind(rows: Sequence[Row], column: int) -> str:
    cells = [_cell(row, column) for row in rows[:60]]
    if are_plain_numbers(cells):
        return "number"
    cells = [cell for cell in cells if not is_missing(cell)]
    if not cells:
        return "empty"
    numbers = [cell for cell in cells if is_number(cell)]
    # Measurements among words such as "<LOD" are still a sample, and its words are then refused.
    measured = column > 0 and sum(not cell.isdecimal() for cell in numbers) >= 3
    return "number" if measured or 2 * len(numbers) >= len(cells) else "text"


def _id_column(headings: list[str], kinds: list[str], body: list[Row]) -> int | None:
    first = next((c for c, kind in enumerate(kinds) if kind != "empty" or headings[c]), 0)
    if kinds[first] != "number":
        return first
    cells = [_cell(row, first) for row in body if row.filled > 1]
    if not any(headings):
        return None
    counting = cells[:20] in ([str(i + at) for i in range(len(cells[:20]))] for at in (0, 1))
    if counting and counts_rows(headings[first]):
        beside = first + 1
        if beside < len(kinds) and (
            kinds[beside] == "text" or labels_identifiers(headings[beside])
        ):
            return beside
    if names_identifiers(headings[first]) or describes_genes(headings[first]):
        return first
    texts = [column for column, kind in enumerate(kinds) if kind == "text"]
    named = [column for column in texts if labels_identifiers(headings[column])]
    if column_key(headings[first]) == "time":
        return None
    if first + 1 in texts and all(cell.isdecimal() for cell in cells):
        return first
    return named[0] if named else None


def _value_columns(
    headings: list[str], kinds: list[str], id_column: int | None, body: list[Row]
) -> list[int]:
    named = [
        column
        for column, kind in enumerate(kinds)
        if column != id_column
        and (kind == "number" or (kind == "empty" and headings[column]))
        and not (column < (id_column or 0) and counts_rows(headings[column]))
    ]
    columns = measurement_columns({column: headings[column] for column in named})
    # Among the leading text columns, a column of whole numbers or of nothing is annotation too.
    last_text = max((c for c in range(len(kinds) // 2) if kinds[c] == "text"), default=0)
    leading = [column for column in columns if column < last_text]
    if len(leading) <= 3 and all(
        (cell := _cell(row, column)).isdigit() or is_missing(cell)
        for row in body
        for column in leading
    ):
        return columns[len(leading) :]
    return columns
