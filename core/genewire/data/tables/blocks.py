"""Parsing a block of delimited lines with Arrow. Whatever is irregular raises `pa.ArrowInvalid`."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pyarrow as pa
from pyarrow import compute, csv

from genewire.arrays import Floats
from genewire.data.tables.cells import MISSING
from genewire.data.tables.layout import Layout

Block = tuple[Floats, Callable[[int], list[str]]]
"""The values, and a way to get the cells of any other column."""

_SPELLINGS = sorted(
    {form for cell in MISSING for form in (cell, cell.upper(), cell.title())} | {"NaN"}
)
# Arrow's reader pays for each column of each block what it does for some hundreds of cells.
_WIDE = 2000
_SIMPLY_QUOTED = re.compile(r'"[^"]*"|[^"]*')


def parse_block(text: str, layout: Layout, separator: str, decimal: str) -> Block:
    if len(layout.headings) > _WIDE:
        with suppress(pa.ArrowInvalid):
            return _as_one_column(text, layout, separator, decimal)
    return _by_column(text, layout, separator, decimal)


def _by_column(text: str, layout: Layout, separator: str, decimal: str) -> Block:
    names = [str(column) for column in range(len(layout.headings))]
    types = dict.fromkeys(names, pa.string())
    types.update({names[column]: pa.float64() for column in layout.value_columns})
    encoded = text.encode()
    table = csv.read_csv(
        pa.py_buffer(encoded),
        csv.ReadOptions(use_threads=False, block_size=len(encoded) + 1, column_names=names),
        csv.ParseOptions(delimiter=separator),
        csv.ConvertOptions(column_types=types, null_values=_SPELLINGS, decimal_point=decimal),
    )
    if not table.num_rows:
        raise pa.ArrowInvalid("no rows")
    numbers = table.select(layout.value_columns).combine_chunks().to_batches()[0]
    return numbers.to_tensor(null_to_nan=True).to_numpy(), lambda column: table[column].to_pylist()


def _as_one_column(text: str, layout: Layout, separator: str, decimal: str) -> Block:
    width = len(layout.headings)
    rows = compute.split_pattern(pa.array(text.removesuffix("\n").split("\n")), separator)
    if (rows.value_lengths().to_numpy() != width).any():
        raise pa.ArrowInvalid("ragged rows, or a separator in quotes")
    cells, starts = rows.flatten(), width * np.arange(len(rows))
    texts = {}
    for column in set(range(width)).difference(layout.value_columns):
        own = cells.take(starts + column).to_pylist()
        if not all(map(_SIMPLY_QUOTED.fullmatch, own)):
            raise pa.ArrowInvalid("a quote inside a cell")
        texts[column] = [cell.strip('"') for cell in own]
    numbers = cells.take(np.add.outer(starts, layout.value_columns).ravel())
    numbers = compute.if_else(compute.is_in(numbers, pa.array(_SPELLINGS)), None, numbers)
    if decimal == ",":
        if compute.any(compute.match_substring(numbers, ".")).as_py():
            raise pa.ArrowInvalid("a point among decimal commas")
        numbers = compute.replace_substring(numbers, ",", ".")
    values = numbers.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return values.reshape(len(rows), -1), texts.__getitem__
