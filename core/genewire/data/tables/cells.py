"""Single cells and rows: separators, numbers and the spellings of "missing"."""

import csv
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from genewire.data.tables.source import Lines
from genewire.errors import DataError

MISSING = frozenset(
    ["", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "null", "none", "missing"]
) | {
    "nd",
    "undetermined",
    "n.d.",
    "-",
    "--",
    "\u2013",
    "\u2014",
    ".",
    "?",
    "#nv",
    "#div/0!",
    "#value!",
    "#num!",
}
SEPARATORS = ("\t", ",", ";", "|", " ")

_GROUPS = " \u00a0\u202f'\u2019"
_PLAIN = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)", re.I | re.A)
_ALL_PLAIN = re.compile(r"(?:-?[0-9]++(?:[.,][0-9]++)?\0)++")
_ONLY_WITH_POINT = re.compile(r"-?[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,})")
_GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{other}{_GROUPS}]\d{{3}})+([{mark}]\d*)?", re.A)
    for mark, other in (".,", ",.")
}


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def width(self) -> int:
        """The number of cells up to the last one that is filled."""
        return next((len(self.cells) - i for i, cell in enumerate(self.cells[::-1]) if cell), 0)


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def parse_number(cell: str, decimal: str) -> float | None:
    """The cell's value, NaN if it is missing, or None if it is text."""
    if is_missing(cell):
        return math.nan
    cell = cell.replace("\u2212", "-")
    if _GROUPED[decimal].fullmatch(cell):
        cell = re.sub(rf"[^\d+\-{decimal}]", "", cell)
    if decimal == ",":
        if "." in cell:
            return None
        cell = cell.replace(",", ".")
    return float(cell) if _PLAIN.fullmatch(cell) else None


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark."""
    if _PLAIN.fullmatch(cell):
        return True
    return not is_missing(cell) and any(parse_number(cell, mark) is not None for mark in ".,")


def are_plain_numbers(cells: Sequence[str]) -> bool:
    """A quick test, which most columns pass, that each cell `is_number`."""
    return _ALL_PLAIN.fullmatch("\0".join([*cells, ""])) is not None


def choose_decimal(rows: Sequence[Row], columns: Sequence[int], name: str, separator: str) -> str:
    """The decimal mark that the cells prove. Refuses if they would read differently under each."""
    votes, whole, doubtful = {".": 0, ",": 0}, 0, []
    heads = [[row.cells[c] for c in columns[:200] if c < len(row.cells)] for row in rows]
    if not any("," in "".join(cells) for cells in heads) and any(
        _ONLY_WITH_POINT.fullmatch(cell) for cells in heads for cell in cells
    ):
        return "."  # a cell proves the point, and none can speak for the comma
    for row, cells in zip(rows, heads, strict=True):
        for cell in cells:
            point, comma = parse_number(cell, "."), parse_number(cell, ",")
            if (point is None) != (comma is None):
                votes["." if comma is None else ","] += 1
            elif point is not None and not is_missing(cell) and point != comma:
                doubtful.append((row.line, cell))
            else:
                whole += cell.isdecimal() and len(cell) > 1
    if any(votes.values()) or not doubtful or separator == ",":
        return "," if votes[","] > votes["."] else "."
    line, cell = doubtful[0]
    # Three decimals in every cell are a fixed format; among whole numbers they suggest thousands.
    if (len(doubtful) < 5 or whole < 3) and ("." in cell or separator == ";"):
        return "." if "." in cell else ","
    raise DataError(
        f'{name}, line {line}: the separator in "{cell}" could mark decimals or thousands. '
        "Save the file with decimal points and no thousands separators."
    )


def split_rows(lines: Iterable[str], separator: str, first_line: int, name: str) -> Iterator[Row]:
    """Split lines into trimmed cells. Runs of spaces count as one separator."""
    if separator == " ":
        lines = (line.strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    read = 0
    try:
        for cells in reader:
            yield Row(first_line + read, [cell.strip() for cell in cells])
            read = reader.line_num
    except csv.Error:
        raise DataError(
            f"{name}, line {first_line + read}: a cell is too long to be a name or a number. "
            "Check for a quotation mark that is never closed."
        ) from None


def find_separator(lines: Lines) -> str:
    """The separator that Excel's "sep=" line names, or else the one that most lines have."""
    head = lines.peek(300)
    if head and re.fullmatch(r"sep=[\t,;| ]\n", head[0], re.IGNORECASE):
        return next(lines)[4]
    body = [line for line in head if line.strip() and not line.startswith("#")][-40:] or head
    unquoted = [re.sub(r'"[^"]*"', "x", line[:100_000]) for line in body]

    def spread(separator: str) -> float:
        return sum(separator in line.strip("\n") for line in unquoted) / max(len(unquoted), 1)

    def numbers(separator: str) -> int:
        cells = (cell for line in unquoted for cell in line.split(separator)[:50])
        return sum(is_number(cell.strip()) for cell in cells)

    if spread("\t") > 0.5:
        return "\t"
    present = [separator for separator in (";", "|", ",") if spread(separator) > 0.5]
    if not present:
        return " " if numbers(" ") > numbers("\t") else max(SEPARATORS[:-1], key=spread)
    # "1,5;2,5" has numbers under either, and only the semicolon leaves no stray semicolons.
    if present[0] == ";" and numbers(";") >= numbers(",") / 2:
        return ";"
    # "s1,a,day 2" has more numbers between spaces, but the commas run through its header too.
    marks = unquoted[-1].count(present[0])
    headed = any(
        line.count(present[0]) == marks and not any(map(is_number, line.split()))
        for line in head[:20]
        if not re.search(r"\d,\d", line)
    )
    return max([*reversed(present), *([] if headed else [" "])], key=numbers)
