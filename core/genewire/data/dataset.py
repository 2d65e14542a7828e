"""Expression values as they were read, with whatever describes them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from genewire.arrays import Floats
from genewire.data.findings import Finding
from genewire.data.genotypes import Genotypes
from genewire.data.scale import Scale, detect_scale

Orientation = Literal["genes-in-rows", "genes-in-columns"]
Columns = dict[str, list[str]]
"""A table of text, by column. Identifiers and metadata are never parsed as numbers."""


@dataclass(frozen=True, eq=False)
class Companions:
    """What the user supplied beside the matrix. A table's first column is its key."""

    samples: Columns | None = None
    annotation: Columns | None = None
    genes: list[str] | None = None
    regulators: list[str] | None = None
    genotypes: Genotypes | None = None
    eqtl: Columns | None = None
    markers: Columns | None = None
    """The markers' positions."""


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A matrix with genes in rows, before any preparation. Missing values are NaN."""

    values: Floats
    genes: list[str]
    samples: list[str]
    format: str
    name: str = "data"
    gene_info: Columns = field(default_factory=dict)
    sample_info: Columns = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    orientation: Orientation = "genes-in-rows"
    """How the file was laid out."""
    swappable: bool = False
    """Whether the format leaves the orientation open."""
    rows_called: Literal["gene", "sample", ""] = ""
    """What the table's own corner says of its rows."""
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    companions: Companions = field(default_factory=Companions)

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self.genes):,} genes x {len(self.samples):,} samples>"

    @cached_property
    def scale(self) -> Scale:
        return detect_scale(self.values)

    @cached_property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    def transposed(self) -> "Dataset":
        return replace(
            self,
            values=self.values.T,
            genes=self.samples,
            samples=self.genes,
            gene_info=self.sample_info,
            sample_info=self.gene_info,
            orientation=(
                "genes-in-columns" if self.orientation == "genes-in-rows" else "genes-in-rows"
            ),
        )

    def with_findings(self, *findings: Finding) -> "Dataset":
        return replace(self, findings=[*self.findings, *findings])

    def to_frame(self) -> pd.DataFrame:
        """The values as read, genes in rows."""
        return pd.DataFrame(self.values, pd.Index(self.genes, name="gene"), self.samples)

    def summary(self) -> dict[str, Any]:
        """What `genewire inspect` prints."""
        return {
            "format": self.format,
            "genes": len(self.genes),
            "samples": len(self.samples),
            "missing": self.missing,
            "scale": self.scale,
            "orientation": self.orientation,
            "first_genes": self.genes[:5],
            "first_samples": self.samples[:5],
            "gene_columns": list(self.gene_info),
            "sample_columns": list(self.sample_info),
            **({"sheet": self.sheet, "sheets": self.sheets} if self.sheets else {}),
            "findings": [str(finding) for finding in self.findings],
        }
