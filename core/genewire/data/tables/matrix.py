"""Read the body of a table into a matrix.

Arrow parses the text in blocks. A block that it refuses is read again cell by cell, which either
makes sense of it or says where the fault is.
"""

import io
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice, starmap
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from genewire.arrays import Floats
from genewire.data import limits
from genewire.data.dataset import Dataset
from genewire.data.findings import note
from genewire.data.names import numbered_apart
from genewire.data.tables.blocks import parse_block
from genewire.data.tables.cells import (
    Row,
    choose_decimal,
    is_missing,
    parse_number,
    split_rows,
)
from genewire.data.tables.headings import labels_identifiers, names_identifiers
from genewire.data.tables.layout import Layout
from genewire.data.tables.source import Lines
from genewire.errors import DataError, count
from genewire.threads import available_cores

HEAD_LINES = 300


class Part(NamedTuple):
    """Some rows of the body."""

    values: Floats
    texts: list[list[str]]  # the identifier column, then each annotation column
    remarks: list[str]  # rows that are text and no data


@dataclass(frozen=True)
class BodyReader:
    name: str
    layout: Layout
    separator: str = "\t"
    decimal: str = "."
    line_word: str = "line"

    @property
    def text_columns(self) -> list[int]:
        first = [] if self.layout.id_column is None else [self.layout.id_column]
        return [*first, *self.layout.info_columns]

    def parse_block(self, first_line: int, text: str) -> Part:
        if part := self._parse_quickly(text):
            return part
        return self.parse_rows(split_rows(io.StringIO(text), self.separator, first_line, self.name))

    def _parse_quickly(self, text: str) -> Part | None:
        layout = self.layout
        try:
            values, cells_of = parse_block(text, layout, self.separator, self.decimal)
        except pa.ArrowInvalid:
            return None
        texts = [[cell.strip() for cell in cells_of(column)] for column in self.text_columns]
        # Blank rows, remarks, repeats of the header and stray cells need a closer look.
        if layout.id_column is not None and {"", layout.headings[layout.id_column]} & set(texts[0]):
            return None
        unused = set(range(len(layout.headings))) - {*layout.value_columns, *self.text_columns}
        if any(any(cells_of(c)) for c in unused if c > layout.value_columns[0]):
            return None
        empty = np.flatnonzero(np.isnan(values).all(axis=1))
        if any(
            not texts or _is_prose(texts[0][r]) or names_identifiers(texts[0][r]) for r in empty
        ):
            return None
        return Part(values, texts, [])

    def parse_rows(self, rows: Iterable[Row]) -> Part:
        layout, numbers, remarks = self.layout, [], []
        texts: list[list[str]] = [[] for _ in self.text_columns]
        width = 1 + max(layout.value_columns + self.text_columns)
        for row in rows:
            if self._is_blank(row) or self._repeats_header(row):
                continue
            if self._is_remark(row):
                remarks.append(next(cell for cell in row.cells if cell))
                continue
            if len(row.cells) <= layout.value_columns[-1] or row.width > width:
                raise self._ragged(row, width)
            cells = row.cells + [""] * (len(layout.headings) - len(row.cells))
            numbers.append(np.array([self._number(row, column) for column in layout.value_columns]))
            for text, column in zip(texts, self.text_columns, strict=True):
                text.append(cells[column])
        return Part(np.array(numbers).reshape(-1, len(layout.value_columns)), texts, remarks)

    def _is_blank(self, row: Row) -> bool:
        """Nothing, or only marks for "missing" under no name."""
        column = self.layout.id_column
        nameless = column is not None and row.cells[column : column + 1] == [""]
        # pandas writes the name of the index on a row of its own, below a header of several rows.
        if row.filled == 1 and labels_identifiers(row.cells[0]):
            return True
        return not row.filled or (nameless and all(map(is_missing, row.cells)))

    def _repeats_header(self, row: Row) -> bool:
        named = [heading for heading in self.layout.headings if heading]
        return row.filled == len(named) and [cell for cell in row.cells if cell] == named

    def _is_remark(self, row: Row) -> bool:
        first = next(cell for cell in row.cells if cell)
        if first.startswith("#") and 2 * row.filled <= len(self.layout.headings):
            return True
        numbers = any(parse_number(cell, self.decimal) is not None for cell in row.cells if cell)
        return row.filled <= 2 and not numbers and _is_prose(first)

    def _number(self, row: Row, column: int) -> float:
        value = parse_number(row.cells[column], self.decimal)
        if value is not None:
            return value
        mark = "a point" if self.decimal == "." else "a comma, like the rest of the file"
        raise DataError(
            f'{self._place(row)} has "{row.cells[column][:40]}" for '
            f"{self.layout.headings[column] or f'column {column + 1}'}, which is not a number. "
            f"Write decimals with {mark}, or leave the cell empty if the value is missing."
        )

    def _ragged(self, row: Row, expected: int) -> DataError:
        found = row.width if row.width > expected else len(row.cells)
        return DataError(
            f"{self._place(row)} has {count(found, 'cell')}, but the table has {expected} "
            "columns. Give every row one cell for each column, empty where a value is missing."
        )

    def _place(self, row: Row) -> str:
        column = self.layout.id_column
        label = row.cells[column][:40] if column is not None and column < len(row.cells) else ""
        return f"{self.name}, {self.line_word} {row.line}: {label or 'the row'}"


def _is_prose(cell: str) -> bool:
    return " " in cell or cell.endswith(":") or cell.startswith("#")


def head_rows(lines: Lines, separator: str, most: int = HEAD_LINES) -> list[Row]:
    """The next rows, which stay unread."""
    return list(split_rows(lines.peek(most), separator, lines.number + 1, lines.name))


def read_body(
    lines: Lines, layout: Layout, format: str, *, separator: str = "\t", end_mark: str | None = None
) -> Dataset:
    """Read from the layout's first line to the end of the file, or to `end_mark`."""
    while lines.number < layout.first_line - 1 and next(lines, None):
        pass
    head = head_rows(lines, separator, 100)
    if end_mark:
        head = head[: next((i for i, r in enumerate(head) if r.cells[:1] == [end_mark]), None)]
    decimal = choose_decimal(head, layout.value_columns, lines.name, separator)
    reader = BodyReader(lines.name, layout, separator, decimal)
    return assemble(
        reader, _parse_blocks(reader, lines.blocks(end_mark), short=bool(end_mark)), format
    )


def _parse_blocks(
    reader: BodyReader, blocks: Iterator[tuple[int, str]], *, short: bool
) -> Iterator[Part]:
    # A GEO family has a short table for each sample, which is not worth starting threads for.
    yield from starmap(reader.parse_block, islice(blocks, 2 * short))
    threads = min(available_cores(), 4)
    pending: deque[Future[Part]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for first_line, text in blocks:
            pending.append(pool.submit(reader.parse_block, first_line, text))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def assemble(reader: BodyReader, parts: Iterable[Part], format: str) -> Dataset:
    """Join the parts into a data set, with the table's rows as its genes."""
    layout, remarks, cells = reader.layout, [], 0
    blocks: deque[Floats] = deque()
    texts: list[list[str]] = [[] for _ in reader.text_columns]
    for part in parts:
        cells += part.values.size
        limits.check_cells(reader.name, cells)
        blocks.append(part.values)
        remarks += part.remarks
        for whole, more in zip(texts, part.texts, strict=True):
            whole += more
    if not cells:
        raise DataError(
            f"{reader.name} has a header but no rows of values. Check that it is whole."
        )
    values, filled = np.empty((sum(map(len, blocks)), len(layout.value_columns))), 0
    # Each block is freed as it is copied, so the matrix is never held twice.
    while blocks:
        block = blocks.popleft()
        values[filled : filled + len(block)] = block
        filled += len(block)
        if block.nbytes > 100_000 and len(blocks) % 16 == 8:
            pa.default_memory_pool().release_unused()
    if layout.id_column is None:
        rows = [f"row{number}" for number in range(1, len(values) + 1)]
    else:
        rows = texts.pop(0)
    headings = numbered_apart([layout.headings[column] for column in layout.info_columns])
    return Dataset(
        values=values,
        genes=rows,
        samples=[
            layout.headings[column] or f"V{number}"
            for number, column in enumerate(layout.value_columns, 1)
        ],
        format=format,
        name=reader.name,
        gene_info=dict(zip(headings, texts, strict=True)),
        sample_info=layout.column_info,
        findings=[note("file", "Rows of text with no values were skipped.", remarks)]
        * bool(remarks),
    )
