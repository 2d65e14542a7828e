"""Reading the sample sheet, the annotation, the lists of genes and the tables of markers."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from genewire.data import limits
from genewire.data.dataset import Columns
from genewire.data.names import column_key, numbered_apart
from genewire.data.positions import CHROMOSOME, MARKER, find_heading, position_columns
from genewire.data.readers.frames import text_columns
from genewire.data.readers.geo import is_soft, read_platform_table
from genewire.data.symbols import find_symbols, is_symbol_heading, looks_like_symbols
from genewire.data.tables.layout import table_rows
from genewire.data.tables.rows import source_rows
from genewire.data.tables.sheets import is_workbook
from genewire.data.tables.source import Source, open_source
from genewire.errors import DataError, some

Table: TypeAlias = str | PathLike[str] | pd.DataFrame | Mapping[str, list[str]]
Names = str | PathLike[str] | Iterable[str]

_SAMPLE_KEYS = ("sample", "samples", "sampleid", "samplename")
_KNOWN_COLUMNS = {
    "series",
    "time",
    "condition",
    "perturbed",
    "individual",
    "strain",
    "batch",
    "include",
}
_EDGE_HEADING = re.compile(r"(source|target|regulator|tf|from|to)(gene|id|name)?")
_LONGEST_USUAL_CELL = 40
_GENE = re.compile(r"(e?gene|phenotype|trait|probe|target|transcript)s?(id|name|symbol)?")
_TRANS = {"trans", "distant", "distal"}
_LIST_HEADING = re.compile(r"(gene|regulator|tf|probe|)s?(id|name|symbol|list|)s?|x")


def read_sample_sheet(table: Table, name: str | None = None) -> Columns:
    """A sheet whose first column is `sample`, and whose known columns are in lower case."""
    columns, name = _read_table(table, name, "The sample sheet")
    key = next((h for h in columns if column_key(h) in _SAMPLE_KEYS), next(iter(columns)))
    samples = columns.pop(key)
    if re.search(r"\d", key) and _without_digits(key) in map(_without_digits, samples):
        if columns:
            raise DataError(
                f'{name} begins with the sample {key}. Add a header above it, with "sample" first.'
            )
        samples = [key, *samples]
    return {"sample": samples, **known_in_lower_case(columns)}


def _without_digits(name: str) -> str:
    return re.sub(r"\d+", "", name)


def known_in_lower_case(columns: Columns) -> Columns:
    names = [column_key(h) if column_key(h) in _KNOWN_COLUMNS else h for h in columns]
    return dict(zip(numbered_apart(names), columns.values(), strict=True))


def read_annotation(table: Table, name: str | None = None) -> Columns:
    """A table of `id` and `symbol`, from the first column and the one that holds symbols,
    then the further columns that describe the genes."""
    columns, name = _read_table(table, name, "The annotation")
    (first, ids), *rest = columns.items()
    others = dict(rest)
    symbols = find_symbols(others)
    beside_names = bool(rest) and not CHROMOSOME.fullmatch(column_key(rest[0][0]))
    if symbols is None and beside_names and (reversed_ := find_symbols({first: ids})):
        # Beside descriptions or classes, the symbols are the matrix's identifiers themselves.
        ids, symbols = rest[0][1] if _may_identify(rest[0][1]) else ids, reversed_
    if symbols is None and position_columns(others):
        symbols = [""] * len(ids)
    if (
        symbols is None
        and rest
        and (len(rest) == 1 or first != _without_digits(first))
        and looks_like_symbols(rest[0][1])
    ):
        # Unknown headings, which may be the first pair, as in 10x's features.tsv.
        ids, symbols = [first, *ids], find_symbols({"symbol": [rest[0][0], *rest[0][1]]})
    if symbols is None:
        raise DataError(
            f"{name} has no column of gene symbols among {some(columns, 8)}. Put the matrix's "
            'identifiers first, and head the column of symbols "symbol".'
        )
    further = describing_columns(others) if len(ids) == len(columns[first]) else {}
    return {"id": ids, "symbol": symbols} | {h: c for h, c in further.items() if c is not ids}


def describing_columns(columns: Columns) -> Columns:
    """The columns that could group or place genes: not their names, and no long texts."""
    return {
        heading: cells
        for heading, cells in columns.items()
        if heading not in ("", "id")
        and not is_symbol_heading(heading)
        and "title" not in column_key(heading)
        and sum(map(len, cells)) <= _LONGEST_USUAL_CELL * len(cells)
    }


def _may_identify(cells: list[str]) -> bool:
    words = sum(" " not in cell.replace(" /// ", "") for cell in cells)
    return words > 0.9 * len(cells) and len(set(cells)) > 0.5 * len(cells)


def read_names(names: Names, name: str | None = None) -> list[str]:
    """Gene names from a file, one on each line or all on one, or from any iterable."""
    if not isinstance(names, str | PathLike):
        return list(dict.fromkeys(str(item).strip() for item in names))
    with open_source(Path(names), name, limits.MAX_COMPANION_BYTES) as source:
        rows = [row.cells for row in source_rows(source) if row.filled]
    rows = [row for row in rows if not row[0].startswith("#")]
    if len(rows) > 1 and not rows[0][0] and all(row[0].isdecimal() for row in rows[1:]):
        # pandas and R write row numbers first, under an empty heading.
        rows = [row[1:2] for row in rows[1:]]
    rows = [cells for row in rows if (cells := [cell for cell in row if cell])]
    headed = len(rows) > 1 and any(
        _LIST_HEADING.fullmatch(column_key(cell)) for cell in rows[0][:1]
    )
    if headed or (len(rows) > 2 and len({len(row) for row in rows}) == 1):
        # A table: its first column, or its last if the first only counts the rows.
        counted = len(rows[-1]) > 1 and rows[-1][0] == str(len(rows) - headed)
        cells = [row[min(counted, len(row) - 1)] for row in rows[headed:]]
    else:
        cells = [cell for row in rows for cell in row]
    if not headed:
        cells = [word for cell in cells for word in cell.split()]
    if not cells:
        raise DataError(f"{source.name} lists no genes. Write one name on each line.")
    return list(dict.fromkeys(cells))


def read_pairs(table: Table, name: str | None = None) -> list[tuple[str, str]]:
    """The edges of a known network: `source` and `target`, or the first two columns."""
    columns, name = _read_table(table, name, "The known network", edges=True)
    keys = {column_key(heading): cells for heading, cells in columns.items()}
    if "source" in keys and "target" in keys:
        return list(zip(keys["source"], keys["target"], strict=True))
    if len(columns) < 2:
        raise DataError(f"{name} needs two columns, source and target, with one edge in each row.")
    rows = list(zip(*columns.values(), strict=True))
    # DREAM's gold standards list absent edges too, marked 0.
    return [(row[0], row[1]) for row in rows if row[2:3] != ("0",)]


def read_eqtl(table: Table, name: str | None = None) -> Columns:
    """Pairs of a `marker` and the `gene` that it acts on, and their `kind` if any is trans."""
    columns, name = _read_table(table, name, "The eQTL table")
    if len(columns) < 2:
        raise DataError(f"{name} needs two columns, marker and gene, with one pair in each row.")
    marker, gene = find_heading(columns, MARKER), find_heading(columns, _GENE)
    if marker is None and gene is None:
        # Unknown headings may be the first pair.
        first, second = ([heading, *cells] for heading, cells in list(columns.items())[:2])
        return {"marker": first, "gene": second}
    others = [heading for heading in columns if heading not in (marker, gene)]
    pairs = {"marker": columns[marker or others[0]], "gene": columns[gene or others[0]]}
    for heading in others:
        kinds = [column_key(cell).removesuffix("eqtl") for cell in columns[heading]]
        if set(kinds) & _TRANS and set(kinds) <= _TRANS | {"cis", "local", "", "na"}:
            return pairs | {"kind": ["trans" if kind in _TRANS else "cis" for kind in kinds]}
    return pairs


def read_marker_positions(table: Table, name: str | None = None) -> Columns:
    columns, name = _read_table(table, name, "The table of markers")
    if not (positions := position_columns(columns)):
        raise DataError(
            f"{name} has no positions among {some(columns, 8)}. Head its columns marker, "
            "chromosome and position."
        )
    return {"marker": columns[find_heading(columns, MARKER) or next(iter(columns))], **positions}


def _read_table(
    table: Any, name: str | None, what: str, *, edges: bool = False
) -> tuple[Columns, str]:
    """The columns, and what to call the table. A table of `edges` needs no header."""
    if isinstance(table, Mapping):
        table = pd.DataFrame(table)
    if isinstance(table, pd.DataFrame):
        counted = pd.api.types.is_integer_dtype(table.index)
        return text_columns(table if counted else table.reset_index()), what
    limit = limits.MAX_KNOWN_NETWORK_BYTES if edges else limits.MAX_COMPANION_BYTES
    with open_source(Path(table), name, limit) as source:
        if platform := _platform_table(source):
            return platform, source.name
        rows = table_rows(list(source_rows(source)))
    if len(rows) < (1 if edges else 2):
        raise DataError(
            f"{source.name} is empty. It needs a header, and at least one row below it."
        )
    header, body = rows[0].cells[: rows[0].width], rows[1:]
    if edges and not any(_EDGE_HEADING.fullmatch(column_key(h)) for h in header):
        header, body = [f"column {number + 1}" for number in range(len(header))], rows
    body = [row for row in body if not row.cells[0].startswith("#")]
    if body and all(len(row.cells) == len(rows[0].cells) + 1 for row in body):
        header = ["", *header]
    for row in body:
        if row.width > len(header):
            raise DataError(
                f"{source.name}, line {row.line}: the row has {row.width} cells, but the header "
                f"names {len(header)} columns. Name every column, and quote cells that hold commas."
            )
    cells = [
        [row.cells[c] if c < len(row.cells) else "" for row in body] for c in range(len(header))
    ]
    used = [column for column, heading in enumerate(header) if heading or any(cells[column])]
    if (
        len(used) > 1
        and not header[used[0]]
        and cells[used[0]] in ([str(row + start) for row in range(len(body))] for start in (0, 1))
    ):
        used = used[1:]
    headings = numbered_apart([header[column].lstrip("# ") for column in used])
    return {h: cells[column] for h, column in zip(headings, used, strict=True)}, source.name


def _platform_table(source: Source) -> Columns | None:
    if is_workbook(source):
        return None
    with source.lines() as lines:
        if (head := lines.peek(1)) and is_soft(head):
            for line in lines:
                if line.lower().startswith("!platform_table_begin"):
                    return read_platform_table(lines)
    return None
