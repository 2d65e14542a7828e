"""Reading genotypes: a table with markers in rows, a VCF or a DataFrame."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from genewire.arrays import Bools, Ints
from genewire.data import limits
from genewire.data.alleles import Dosages, decode, without_stand_ins
from genewire.data.genotypes import Genotypes
from genewire.data.names import column_key
from genewire.data.positions import CHROMOSOME, MARKER, POSITION
from genewire.data.tables.cells import Row, is_missing, parse_number
from genewire.data.tables.layout import table_rows
from genewire.data.tables.rows import source_rows
from genewire.data.tables.source import Lines, open_source
from genewire.errors import DataError

GenotypeTable: TypeAlias = str | PathLike[str] | pd.DataFrame | Genotypes

_SAMPLE = re.compile(r"(sample|individual|strain|subject|line)s?(id|name)?|[fi]id")
_DESCRIBES = re.compile(
    r"ref|alt|alleles?|allele[12ab]|counted|strand|cm|mb|maf|qual|filter|info|end|fid|pat|mat|sex"
    r"|phenotype|assembly|center|(prot|assay|panel)lsid|qccode|gene|notes?|comments?"
)
# S1 heads a position in a table of genes, but here it is a sample.
_POSITION = re.compile(rf"(?!s1$)(?:{POSITION.pattern})")
_VCF_COLUMNS = 9


def read_genotypes(table: GenotypeTable, name: str | None = None) -> Genotypes:
    if isinstance(table, Genotypes):
        return table
    if isinstance(table, pd.DataFrame):
        return _from_frame(table)
    with open_source(Path(table), name, limits.MAX_COMPANION_BYTES) as source:
        if source.starts_with(b"##fileformat", b"\xef\xbb\xbf##fileformat", b"#CHROM\tPOS\tID"):
            with source.lines() as lines:
                return _from_vcf(lines)
        rows = source_rows(source)
        head = table_rows(list(itertools.islice(rows, 200)))
        if len(head) < 2:
            raise DataError(
                f"{source.name} holds no genotypes. It needs a header of sample names, then a row "
                "for each marker."
            )
        header = [head[0].cells[0].lstrip("# "), *head[0].cells[1 : head[0].width]]
        if all(len(row.cells) == len(head[0].cells) + 1 for row in head[1:]):
            header = ["", *header]  # R writes no heading over the row names
        return _from_rows(header, itertools.chain(head[1:], rows), source.name)


def _from_frame(frame: pd.DataFrame) -> Genotypes:
    limits.check_cells("The genotypes", frame.size)
    header = [str(column) for column in frame.columns]
    numeric = all(pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes)
    if numeric and not any(map(_describes_markers, header)):
        values, findings = without_stand_ins(frame.to_numpy(np.float32, True, np.nan))
        return Genotypes(values, [str(row) for row in frame.index], header, findings=findings)
    if not isinstance(frame.index, pd.RangeIndex):
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), "").astype(str).to_numpy().tolist()
    rows = (Row(line, row) for line, row in enumerate(cells, 1))
    return _from_rows([str(column) for column in frame.columns], rows, "The genotype table")


def _describes_markers(heading: str) -> bool:
    patterns = (MARKER, CHROMOSOME, _POSITION, _DESCRIBES, _SAMPLE)
    return not heading or any(pattern.fullmatch(column_key(heading)) for pattern in patterns)


def _from_rows(header: list[str], rows: Iterable[Row], name: str) -> Genotypes:
    def find(pattern: re.Pattern[str]) -> list[int]:
        return [c for c, heading in enumerate(header) if pattern.fullmatch(column_key(heading))]

    across = 0 in find(_SAMPLE)
    names = find(_SAMPLE)[-1:] if across else find(MARKER)[:1]
    place = find(CHROMOSOME)[:1] + find(_POSITION)[:1]
    place = place if len(place) == 2 else []
    if not names:
        names = place if 0 in place else [0]
    is_value = [c > 0 and not _describes_markers(heading) for c, heading in enumerate(header)]
    spellings: dict[str, int] = defaultdict(itertools.count().__next__)
    codes, labels, places = [], [], []
    for row in rows:
        if not any(row.cells[1:]) or row.cells[0].startswith("#") or row.cells == header:
            continue
        if column_key(row.cells[0]) == "total":
            continue
        if len(row.cells) < len(header) or any(row.cells[len(header) :]):
            raise DataError(
                f"{name}, line {row.line}: the row has {row.width} cells, but the header names "
                f"{len(header)} columns. Give every marker one cell for each sample."
            )
        cells = itertools.compress(row.cells, is_value)
        codes.append(np.fromiter(map(spellings.__getitem__, cells), np.int32))
        labels.append(":".join(row.cells[column] for column in names))
        places.append([row.cells[column] for column in place])
    columns = list(itertools.compress(header, is_value))
    if not codes or not columns:
        raise DataError(f"{name} holds no genotypes. Put markers in rows and samples in columns.")
    table: Ints = np.array(codes)
    if (remarks := _remarks(table, list(spellings))).any():
        columns = list(itertools.compress(columns, ~remarks))
        used, table = np.unique(table[:, ~remarks], return_inverse=True)
        spellings = dict.fromkeys(np.array(list(spellings), object)[used], 0)
    if across:
        values, findings = decode(table.T, list(spellings), columns, name)
        return Genotypes(values, columns, labels, findings=findings)
    values, findings = decode(table, list(spellings), labels, name)
    chromosomes, positions = map(list, zip(*places, strict=True)) if place else ([], [])
    return Genotypes(values, labels, columns, chromosomes, positions, findings)


def _remarks(codes: Ints, spellings: list[str]) -> Bools:
    """The columns that hold only text, in a table whose other columns are numbers."""
    empty = np.array([is_missing(cell) for cell in spellings])
    numeric = np.array([parse_number(c.replace(",", "."), ".") is not None for c in spellings])
    numbers, words = (kind[codes].any(axis=0) for kind in (numeric & ~empty, ~numeric & ~empty))
    return np.asarray(words & ~numbers & (words.mean() < 0.5))


class _Calls(dict[str, float]):
    """The copies of any allele but the reference, for each spelling of GT."""

    def __missing__(self, call: str) -> float:
        alleles = re.split(r"[/|]", call)
        known = all(allele.isdecimal() for allele in alleles)
        self[call] = sum(allele != "0" for allele in alleles) if known else np.nan
        return self[call]


class _Dosages(dict[str, float]):
    def __missing__(self, cell: str) -> float:
        parts = [parse_number(part, ".") for part in cell.split(",")]
        self[cell] = sum(np.nan if part is None else part for part in parts)
        return self[cell]


def _from_vcf(lines: Lines) -> Genotypes:
    header = next((line for line in lines if not line.startswith("##")), "").rstrip().split("\t")
    readers = {"DS": _Dosages(), "GT": _Calls()}

    def read(cells: list[str], keys: list[str], key: str) -> Dosages:
        calls = _field(cells[_VCF_COLUMNS:], keys.index(key), len(keys))
        return np.fromiter(map(readers[key].__getitem__, calls), np.float32)

    values, markers, chromosomes, positions = [], [], [], []
    for cells in (line.rstrip().split("\t") for line in lines if line.strip()):
        keys = cells[_VCF_COLUMNS - 1].split(":") if len(cells) > _VCF_COLUMNS else []
        key = next((key for key in readers if key in keys), None)
        if key is None or len(cells) != len(header):
            raise DataError(
                f"{lines.name}, line {lines.number}: the variant lacks a GT or DS for each sample "
                "of the #CHROM line. Use a VCF with genotypes, and check that it is complete."
            )
        dosages = read(cells, keys, key)
        if key == "DS" and "GT" in keys and np.isnan(dosages).any():
            dosages = np.where(np.isnan(dosages), read(cells, keys, "GT"), dosages)
        values.append(dosages)
        markers.append(f"{cells[0]}:{cells[1]}" if cells[2] == "." else cells[2])
        chromosomes.append(cells[0])
        positions.append(cells[1])
    if not values:
        raise DataError(f"{lines.name} holds no variants. Choose a VCF with genotypes.")
    return Genotypes(np.array(values), markers, header[_VCF_COLUMNS:], chromosomes, positions)


def _field(cells: Sequence[str], place: int, n_fields: int) -> Iterator[str]:
    if n_fields == 1:
        return iter(cells)
    # A sample may leave out its last fields.
    return ((cell + ":" * place).split(":", place + 1)[place] for cell in cells)
