"""GEO's formats: the series matrix, and SOFT for a data set (GDS) or a series (family)."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from genewire.data import limits
from genewire.data.dataset import Columns, Dataset
from genewire.data.findings import note, warning
from genewire.data.names import numbered_apart
from genewire.data.symbols import is_symbol_heading
from genewire.data.tables.cells import split_rows
from genewire.data.tables.layout import Layout
from genewire.data.tables.matrix import head_rows, read_body
from genewire.data.tables.source import Lines, Source
from genewire.errors import DataError

Attributes = list[tuple[str, str]]
_KEPT = {"title": "title", "source_name_ch1": "source", "description": "description"}


def is_series_matrix(head: list[str]) -> bool:
    return head[0].lstrip('"').lower().startswith(("!series_", "!sample_"))


def is_soft(head: list[str]) -> bool:
    return (
        re.match(r"\^(database|dataset|series|platform|sample|annotation)", head[0], re.I)
        is not None
    )


def read_series_matrix(lines: Lines, source: Source) -> Dataset:
    source.check_cells("\t")
    rows = []
    for line in lines:
        if line.lstrip('"').lower().startswith("!series_matrix_table_begin"):
            break
        if line.lstrip('"').lower().startswith("!sample_"):
            rows.append(next(split_rows([line], "\t", lines.number, lines.name)).cells)
    table = _read_table(lines, "GEO series matrix", "!series_matrix_table_end")
    attributes = [
        [(row[0][8:].lower(), row[column]) for row in rows if column < len(row)]
        for column in range(1, len(table.samples) + 1)
    ]
    return _described(table, attributes)


def read_soft(lines: Lines, source: Source) -> Dataset:
    entity, attributes = "", Attributes()
    subsets: list[Attributes] = []
    samples: list[tuple[str, Attributes, Dataset]] = []
    platforms: dict[str, Columns] = {}
    for line in lines:
        key, _, value = (part.strip() for part in line.partition("="))
        key = key.lower()
        if key.startswith("^"):
            entity, attributes = value, []
            if key == "^subset":
                subsets.append(attributes)
        elif key == "!dataset_table_begin":
            source.check_cells("\t")
            return _with_subsets(_read_table(lines, "GEO GDS SOFT", "!dataset_table_end"), subsets)
        elif key == "!platform_table_begin":
            platforms[entity] = read_platform_table(lines)
        elif key == "!sample_table_begin":
            table = _read_table(lines, "GEO family SOFT", "!sample_table_end")
            if samples and table.genes == samples[0][2].genes:
                table = replace(table, genes=samples[0][2].genes)
            samples.append((entity, attributes, table))
            limits.check_cells(lines.name, len(samples) * len(table.genes))
        elif key.startswith("!"):
            attributes.append((key.partition("_")[2], value))
    if platforms and not samples and not entity.startswith("GSM"):
        raise DataError(
            f"{lines.name} describes a platform's probes and holds no expression values. Add it "
            "as the annotation of a matrix (--annotation)."
        )
    if not samples:
        raise _no_values(lines.name)
    return _join_samples(samples, platforms)


def read_platform_table(lines: Lines) -> Columns:
    """The probes and their symbols, from the line after `!platform_table_begin`."""
    headings = [cell.strip() for cell in next(lines, "").split("\t")]
    kept = [c for c, heading in enumerate(headings) if c == 0 or is_symbol_heading(heading)]
    columns: list[list[str]] = [[] for _ in kept]
    for line in lines:
        if line.startswith("!platform_table_end"):
            break
        cells = line.split("\t")
        for column, index in zip(columns, kept, strict=True):
            column.append(cells[index].strip() if index < len(cells) else "")
    return dict(zip(numbered_apart([headings[c] for c in kept]), columns, strict=True))


def _no_values(name: str) -> DataError:
    return DataError(
        f"{name} describes its samples but holds no expression values, as is usual for RNA-seq "
        "in GEO. The counts are in the series' supplementary files: download that table instead."
    )


def _read_table(lines: Lines, format: str, end_mark: str) -> Dataset:
    rows = [row for row in head_rows(lines, "\t", 10) if row.filled]
    if len(rows) < 2 or any(row.cells[0].startswith(end_mark) for row in rows[:2]):
        raise _no_values(lines.name)
    headings = rows[0].cells[: rows[0].width]
    others = range(1, len(headings))
    if format == "GEO family SOFT":
        values = [c for c in others if headings[c].upper() == "VALUE"][:1]
    else:
        values = [c for c in others if re.fullmatch(r"GSM\d+", headings[c])]
        values = values or [c for c in others if headings[c] != "IDENTIFIER"]
    if not values:
        raise DataError(
            f"{lines.name}, line {rows[0].line}: the table has no column of values. "
            "Download it again."
        )
    info = [column for column in others if column not in values]
    table = read_body(
        lines, Layout(rows[1].line, headings, 0, values, info), format, end_mark=end_mark
    )
    if not lines.peek(1):
        raise DataError(f"{lines.name} ends in the middle of its table. Download it again.")
    return replace(
        table, gene_info={k: v for k, v in table.gene_info.items() if is_symbol_heading(k)}
    )


def _described(table: Dataset, attributes: list[Attributes]) -> Dataset:
    """Add each sample's title, source and characteristics."""
    info: Columns = defaultdict(lambda: [""] * len(attributes))
    for sample, pairs in enumerate(attributes):
        for key, value in pairs:
            column = _KEPT.get(key)
            if key.startswith("characteristics"):
                tag, colon, rest = value.partition(":")
                column, value = (tag.strip(), rest.strip()) if colon else ("characteristics", value)
                column += " (channel 2)" * key.endswith("ch2")
            if column and value:
                info[column][sample] = "; ".join(filter(None, [info[column][sample], value]))
    table = replace(table, sample_info=dict(info))
    declared = max(
        (int(v) for v in _values(attributes, "data_row_count") if v.isdecimal()), default=0
    )
    if declared > len(table.genes):
        text = (
            f"The file declares {declared:,} rows for each sample but holds {len(table.genes):,}."
        )
        table = table.with_findings(warning("file", f"{text} It may have been shortened."))
    if not table.gene_info and (platforms := sorted(set(_values(attributes, "platform_id")))):
        text = (
            f"Rows are probes of {platforms[0]}. Add that platform's annotation to get "
            "gene symbols."
        )
        table = table.with_findings(note("platform", text))
    return table


def _values(attributes: Iterable[Attributes], key: str) -> list[str]:
    return [value for pairs in attributes for name, value in pairs if name == key]


def _with_subsets(table: Dataset, subsets: list[Attributes]) -> Dataset:
    info: Columns = defaultdict(lambda: [""] * len(table.samples))
    for subset in map(dict, subsets):
        members = {member.strip() for member in subset.get("sample_id", "").split(",")}
        for index, sample in enumerate(table.samples):
            if sample in members:
                info[subset.get("type", "subset")][index] = subset.get("description", "")
    return replace(table, sample_info=dict(info))


def _join_samples(
    samples: list[tuple[str, Attributes, Dataset]], platforms: dict[str, Columns]
) -> Dataset:
    """Join the samples on their probes. Of several platforms, the one with most samples is read."""
    by_platform = defaultdict(list)
    for sample in samples:
        by_platform[dict(sample[1]).get("platform_id", "")].append(sample)
    platform, chosen = max(by_platform.items(), key=lambda item: len(item[1]))
    first = chosen[0][2]
    if all(table.genes is first.genes for _, _, table in chosen):
        genes, values = first.genes, np.hstack([table.values for _, _, table in chosen])
    else:
        series = [pd.Series(t.values[:, 0], numbered_apart(t.genes)) for _, _, t in chosen]
        joined = pd.concat(series, axis=1)
        genes, values = list(joined.index), joined.to_numpy()
    probes, *symbols = platforms.get(platform, {"ID": []}).items()
    row_of = {probe: row for row, probe in enumerate(probes[1])}
    info = {key: [cells[row_of[g]] if g in row_of else "" for g in genes] for key, cells in symbols}
    table = replace(
        first, values=values, genes=genes, samples=[name for name, _, _ in chosen], gene_info=info
    )
    if others := [
        name for key, group in by_platform.items() if key != platform for name, _, _ in group
    ]:
        text = f"Only the samples of {platform} were read: platforms cannot be mixed. Left out:"
        table = table.with_findings(warning("samples", text, others))
    return _described(table, [attributes for _, attributes, _ in chosen])
