"""`genewire.read`: a matrix and its companions, from files or from memory."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from genewire.data.companions import (
    Names,
    Table,
    known_in_lower_case,
    read_annotation,
    read_eqtl,
    read_marker_positions,
    read_names,
    read_sample_sheet,
)
from genewire.data.dataset import Companions, Dataset, Orientation
from genewire.data.findings import note, warning
from genewire.data.names import looks_like_date
from genewire.data.orientation import orient
from genewire.data.readers import read_file
from genewire.data.readers.frames import from_anndata, from_frame
from genewire.data.readers.genotypes import GenotypeTable, read_genotypes
from genewire.errors import DataError, count
from genewire.options import Options

# Beyond this a number is a program's stand-in for infinity, and its square would overflow.
_LARGEST = 1e100


class ReadOptions(Options, frozen=True):
    sheet: str | None = Field(
        None, title="Sheet", description="The sheet of a workbook, or the matrix of an h5ad file."
    )
    orientation: Orientation | None = Field(
        None,
        title="Orientation",
        description="Where the genes are. Judged from the names if empty.",
    )


def read(
    path: str | PathLike[str] | pd.DataFrame | Any,
    *,
    samples: Table | None = None,
    annotation: Table | None = None,
    genes: Names | None = None,
    regulators: Names | None = None,
    genotypes: GenotypeTable | None = None,
    eqtl: Table | None = None,
    markers: Table | None = None,
    sheet: str | None = None,
    orientation: Orientation | None = None,
) -> Dataset:
    """Read an expression matrix, with nothing changed or left out.

    Parameters
    ----------
    path
        A file in any supported format, plain or gzipped; or a DataFrame, an AnnData or a Dataset.
    samples
        A sample sheet. Samples that it does not name are left out of the analysis.
    annotation
        A table from the matrix's identifiers to gene symbols, positions or both.
    genes, regulators
        The genes to analyse, and those that may be sources: a file, or a list of names.
    genotypes
        Genotypes or perturbations: a table with markers in rows, or a VCF.
    eqtl
        Pairs of a marker and the gene that it acts on.
    markers
        The markers' positions. With those of the genes, they stand in for `eqtl`.
    sheet
        The sheet of a workbook, or `raw` or a layer of an h5ad file.
    orientation
        `genes-in-rows` or `genes-in-columns`. By default the names decide.

    Raises
    ------
    DataError
        If a file cannot be read. The message names the place and the remedy.
    """
    given = {
        "samples": None if samples is None else read_sample_sheet(samples),
        "annotation": None if annotation is None else read_annotation(annotation),
        "genes": None if genes is None else read_names(genes),
        "regulators": None if regulators is None else read_names(regulators),
        "genotypes": None if genotypes is None else read_genotypes(genotypes),
        "eqtl": None if eqtl is None else read_eqtl(eqtl),
        "markers": None if markers is None else read_marker_positions(markers),
    }
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    options = ReadOptions.parse({"sheet": sheet, "orientation": orientation})
    if isinstance(path, Dataset):
        dataset = replace(path, companions=replace(path.companions, **changes)) if changes else path
        return orient(dataset, options.orientation) if options.orientation else dataset
    if isinstance(path, str | PathLike):
        table = read_file(Path(path), sheet=options.sheet)
    elif isinstance(path, pd.DataFrame):
        table = from_frame(path)
    elif hasattr(path, "var_names"):
        table = from_anndata(path)
    else:
        raise DataError(
            f"Cannot read a {type(path).__name__}. Pass a path, a DataFrame or an AnnData."
        )
    return complete(table, Companions(**changes), options.orientation)


def complete(table: Dataset, companions: Companions, orientation: Orientation | None) -> Dataset:
    """Orient a table fresh from a reader, and report what is odd about it."""
    dataset = orient(replace(table, companions=companions), orientation)
    dataset = replace(dataset, sample_info=known_in_lower_case(dataset.sample_info))
    if not dataset.values.size:
        raise DataError(f"{dataset.name} holds no values. Choose a file with genes and samples.")
    if (infinite := (dataset.values > _LARGEST) | (dataset.values < -_LARGEST)).any():
        text = (
            f"{count(int(infinite.sum()), 'infinite value')} (often the log of zero) "
            "count as missing."
        )
        dataset = replace(dataset, values=np.where(infinite, np.nan, dataset.values))
        dataset = dataset.with_findings(warning("missing", text))
    if dates := [gene for gene in dataset.genes if looks_like_date(gene)]:
        text = (
            "A spreadsheet has turned some gene names into dates. Each stays a row of its "
            "own under "
            "that name, since 1-Mar may be MARCH1 or MARC1. Restore them in the file:"
        )
        dataset = dataset.with_findings(warning("dates", text, dates))
    for what, columns in (("genes", dataset.gene_info), ("samples", dataset.sample_info)):
        if columns and dataset.swappable:
            text = f"These describe the {what}, and were not read as expression values:"
            dataset = dataset.with_findings(note("file", text, columns))
    return dataset
