"""Matching the genotypes to the samples, and keeping the markers of the analysed genes."""

import re

import numpy as np
import pandas as pd

from genewire.arrays import Bools, Floats, Ints
from genewire.data.dataset import Columns, Dataset
from genewire.data.genotypes import Genotypes
from genewire.data.limits import MIN_SAMPLES
from genewire.data.names import NameIndex, column_key
from genewire.data.prepare.draft import Draft
from genewire.data.prepare.samples import sample_table
from genewire.data.tables.cells import is_missing
from genewire.errors import DataError, count, some

INDIVIDUAL_COLUMNS = ("individual", "strain")
_MOST_MISSING = 0.5


def find_individuals(samples: Columns) -> Ints:
    """Each sample's individual. A few strains with many replicates each do not count as such."""
    for column in INDIVIDUAL_COLUMNS:
        cells = samples.get(column, [])
        names = [row if is_missing(cell) else cell.casefold() for row, cell in enumerate(cells)]
        if len(set(names)) >= MIN_SAMPLES:
            return np.asarray(pd.factorize(np.array(names, object))[0])
    return np.arange(len(samples["sample"]))


def match_samples(samples: pd.DataFrame, genotypes: Genotypes) -> tuple[Genotypes, Ints]:
    """The genotypes with samples in columns, and each sample's column there, or -1."""
    columns = _columns_of(samples, genotypes.samples)
    if (columns >= 0).mean() < 0.5:
        across = _columns_of(samples, genotypes.markers)
        if (across >= 0).sum() > (columns >= 0).sum():
            genotypes, columns = genotypes.transposed(), across
    if (columns < 0).all():
        raise DataError(
            f"The genotypes name none of the matrix's samples. They have "
            f"{some(genotypes.samples, 3)}; the matrix has {some(samples['sample'], 3)}. Use the "
            'same names, or first add a sample sheet with the genotypes\' names under "individual".'
        )
    _refuse_conflicts(genotypes, columns)
    return genotypes, columns


def _columns_of(samples: pd.DataFrame, names: list[str]) -> Ints:
    # R rewrites punctuation as dots, and puts an X before a leading digit.
    bare = [_bare(name) for name in names]
    # PLINK writes the family before the sample, and repeats the sample or puts 0 if there is none.
    alone = [re.sub(r"^0_(.+)$|^(.+)_\2$", r"\1\2", name) for name in names]
    exact = NameIndex(names, alone)
    loose = NameIndex(bare if len(set(bare)) == len(set(names)) else [])
    columns = np.full(len(samples), -1)

    def fill(found: list[list[int]]) -> None:
        if found:
            np.copyto(columns, [rows[0] if rows else -1 for rows in found], where=columns < 0)

    for key in ("sample", *INDIVIDUAL_COLUMNS):
        fill([exact.rows(name) for name in samples.get(key, [])])
    for key in INDIVIDUAL_COLUMNS:
        fill([loose.rows(_bare(name)) for name in samples.get(key, [])])
    # Last, and never to another's column: replicate 1.1 of a strain is not strain 11.
    taken = set(columns.tolist())
    fill([[c for c in loose.rows(_bare(name)) if c not in taken] for name in samples["sample"]])
    return columns


def _bare(name: str) -> str:
    key = column_key(name)
    return key[1:] if key[:1] == "x" and key[1:2].isdecimal() else key


def _refuse_conflicts(genotypes: Genotypes, columns: Ints) -> None:
    first = {genotypes.samples[column]: column for column in columns[columns >= 0]}
    for column, name in enumerate(genotypes.samples):
        if first.get(name, column) != column:
            one, other = genotypes.values[:, [column, first[name]]].T
            if not np.array_equal(one, other, equal_nan=True):
                raise DataError(f"The genotypes have two columns {name} that differ. Keep one.")


def keep_genotyped_samples(draft: Draft, dataset: Dataset, genotypes: Genotypes) -> None:
    genotypes, of_all = match_samples(sample_table(dataset)[0], genotypes)
    draft.findings += genotypes.findings
    used = {genotypes.samples[column] for column in of_all[of_all >= 0]}
    if spare := sorted(set(genotypes.samples) - used):
        text = f"The genotypes have {count(len(spare), 'sample')} that the matrix lacks:"
        draft.warn("genotypes", text, spare)
    draft.set_aside_samples(match_samples(draft.samples, genotypes)[1] < 0, "no genotypes")


def filled_dosages(genotypes: Genotypes, rows: Ints, columns: Ints) -> Floats:
    """A missing value becomes its marker's mean. A marker that is mostly missing becomes 0."""
    values = genotypes.values[np.ix_(rows, columns)].astype(np.float64)
    missing = np.isnan(values)
    values[missing | (missing.mean(axis=1, keepdims=True) > _MOST_MISSING)] = 0
    means = values.sum(axis=1) / np.maximum((~missing).sum(axis=1), 1)
    return np.asarray(np.where(missing, means[:, None], values))


def varies(dosages: Floats) -> Bools:
    return np.asarray(np.ptp(dosages, axis=1) > 1e-9 * np.abs(dosages).max(axis=1))
