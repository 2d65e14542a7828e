"""Which samples are analysed, and what is known about them."""

import re
import warnings
from collections import defaultdict

import numpy as np
import pandas as pd

from genewire.data.dataset import Columns, Dataset
from genewire.data.limits import FEW_SAMPLES, MIN_SAMPLES
from genewire.data.names import NameIndex, column_key
from genewire.data.prepare.draft import Draft
from genewire.data.scale import is_skewed_and_large
from genewire.errors import DataError, OptionError, count, some

_GENES_TO_JUDGE_A_SAMPLE = 20
_FILE_ENDING = re.compile(r"([._]?(aligned|sorted).*)?\.(bam|sam|cel)(\.gz)?$", re.IGNORECASE)


def sample_table(dataset: Dataset) -> tuple[pd.DataFrame, list[bool], list[str]]:
    """Each sample's metadata, whether the sheet names it, and the sheet's names that match nothing.

    Where a name stands several times in both, they are paired in order.
    """
    info = {key: cells for key, cells in dataset.sample_info.items() if key != "sample"}
    table = pd.DataFrame({"sample": dataset.samples, **info}, dtype=object)
    sheet = dataset.companions.samples
    if sheet is None:
        return table, [True] * len(table), []
    index, unmatched = _sample_index(dataset), []
    rows_by_match = defaultdict(list)
    for row, name in enumerate(sheet["sample"]):
        if columns := index.rows(name) or index.rows(column_key(name)):
            rows_by_match[tuple(columns)].append(row)
        elif name:
            unmatched.append(name)
    sheet_rows: dict[int, int] = {}
    for matched, rows in rows_by_match.items():
        if len(rows) != len(matched):
            _refuse_conflict(sheet, rows)
            rows = rows[:1] * len(matched)
        sheet_rows.update(zip(matched, rows, strict=True))
    for key, cells in list(sheet.items())[1:]:
        table[key] = [cells[sheet_rows[c]] if c in sheet_rows else "" for c in range(len(table))]
    named = [column in sheet_rows for column in range(len(table))]
    if "include" in sheet:
        declined = table.pop("include").str.lower().isin(["no", "false", "0"])
        named = [is_named and not no for is_named, no in zip(named, declined, strict=True)]
    return table, named, unmatched


def _sample_index(dataset: Dataset) -> NameIndex:
    # R rewrites punctuation as dots, so names are also matched without any.
    bare = [column_key(name) for name in dataset.samples]
    if len(set(bare)) < len(set(dataset.samples)):
        bare = []
    stems = [_FILE_ENDING.sub("", name) for name in dataset.samples]
    return NameIndex(dataset.samples, dataset.sample_info.get("title", []), stems, bare)


def _refuse_conflict(sheet: Columns, rows: list[int]) -> None:
    if len({tuple(cells[row] for cells in list(sheet.values())[1:]) for row in rows}) > 1:
        raise DataError(
            f"The sample sheet describes {sheet['sample'][rows[0]]} in {len(rows)} rows that "
            "differ. Keep one row for each sample."
        )


def choose_samples(draft: Draft, named: list[bool], unmatched: list[str], where: list[str]) -> None:
    if not any(named) and unmatched:
        raise DataError(
            f"The sample sheet names none of the matrix's samples. It has {some(unmatched, 3)}; "
            f"the matrix has {some(draft.samples['sample'], 3)}. Put the matrix's names in a "
            'column headed "sample".'
        )
    if unmatched:
        text = f"The sample sheet has {count(len(unmatched), 'name')} that the matrix lacks:"
        draft.warn("samples", text, unmatched)
    draft.set_aside_samples(~np.array(named), "not chosen in the sample sheet")
    wanted = defaultdict(list)
    for condition in where:
        name, equals, value = condition.partition("=")
        if not equals:
            raise OptionError(f'"where" holds "{condition}". Write it as column=value.')
        wanted[find_column(draft.samples, name.strip(), "where")].append(value.strip())
    for column, values in wanted.items():
        rows, absent = NameIndex(list(draft.samples[column])).match(values)
        if absent:
            raise OptionError(
                f'No sample has {column} "{absent[0]}". Choose from '
                f"{some(sorted(set(draft.samples[column])), 10)}."
            )
        others = ~np.isin(np.arange(len(draft.samples)), rows)
        draft.set_aside_samples(others, f"{column} is not {' or '.join(values)}")


def find_column(samples: pd.DataFrame, name: str, setting: str) -> str:
    if found := NameIndex(list(samples.columns)).rows(name):
        return str(samples.columns[found[0]])
    raise OptionError(
        f'"{setting}" names the column "{name}", which the sample sheet lacks. '
        f"Choose from {some(samples.columns, 12)}."
    )


def refuse_too_few(draft: Draft, dataset: Dataset) -> None:
    found = len(draft.samples)
    if found >= MIN_SAMPLES:
        return
    left = f"has only {count(found, 'sample')}"
    remedy = "Add more samples."
    if found < len(dataset.samples):
        left += f" left of {len(dataset.samples)} ({draft.findings[-1].text[:-1].lower()})"
    elif found <= 2 and 3 * len(set(dataset.genes)) <= len(dataset.genes):
        remedy = "Its names repeat, as in a long table: pivot it to one column for each sample."
    elif dataset.swappable and len(dataset.genes) >= MIN_SAMPLES:
        other = dataset.transposed().orientation
        remedy = f'Add more samples, or if these are genes, set "orientation" to {other}.'
    raise DataError(
        f"{dataset.name} {left}: {some(draft.samples['sample']) or 'none'}. A network needs at "
        f"least {MIN_SAMPLES}, and {FEW_SAMPLES} or more to be reliable. {remedy}"
    )


def warn_of_outliers(draft: Draft) -> None:
    """A column far from all the others is a failed sample, or no sample at all."""
    if len(draft.genes) < _GENES_TO_JUDGE_A_SAMPLE or draft.scale == "discrete":
        return
    values = draft.values[:: max(1, draft.values.size // 1_000_000)]
    with warnings.catch_warnings(action="ignore"):  # a thinned column may be all missing
        levels = np.nanmean(values, axis=0)
        if draft.scale == "counts" or is_skewed_and_large(values):
            far = (levels < np.nanmedian(levels) / 20) | (levels > np.nanmedian(levels) * 20)
        else:
            far = np.abs(levels - np.nanmedian(levels)) > 3 * np.nanmedian(
                np.nanstd(values, axis=0)
            )
    if far.any():
        text = (
            "Some samples lie far from the scale of the others. If they failed, or are not "
            "samples, leave them out in the sample sheet:"
        )
        draft.warn("outliers", text, sorted(draft.samples["sample"][far]))


def warn_of_few(draft: Draft) -> None:
    if len(draft.samples) < FEW_SAMPLES:
        text = (
            f"Only {len(draft.samples)} samples. With fewer than {FEW_SAMPLES}, most real links "
            "cannot be told from chance; take any that appear as leads to test."
        )
        draft.warn("few-samples", text)
