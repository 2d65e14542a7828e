"""The matrix while it is being prepared."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from genewire.arrays import Bools, Floats, Ints
from genewire.data.findings import Finding, note, warning
from genewire.data.scale import Scale
from genewire.errors import count

_BLOCK_ROWS = 128


@dataclass
class Draft:
    """Steps replace `values`, and change it in place only once it is a copy."""

    values: Floats
    genes: pd.DataFrame  # id, symbol, and the marks listed, regulator and wanted
    samples: pd.DataFrame  # sample, then the metadata, all text
    scale: Scale
    findings: list[Finding] = field(default_factory=list)
    normalised: bool = False
    covariates: list[list[float]] = field(default_factory=list)
    filled: Bools | None = None
    conditions: list[str] = field(default_factory=list)

    def note(self, topic: str, text: str, names: Iterable[object] = ()) -> None:
        self.findings.append(note(topic, text, names))

    def warn(self, topic: str, text: str, names: Iterable[object] = ()) -> None:
        self.findings.append(warning(topic, text, names))

    def take_genes(self, rows: Ints | Bools) -> None:
        self.values = self.values[rows]
        self.filled = None if self.filled is None else self.filled[rows]
        self.genes = self.genes.iloc[rows].reset_index(drop=True)

    def take_samples(self, columns: Ints) -> None:
        self.values = np.take(self.values, columns, axis=1)
        self.samples = self.samples.iloc[columns].reset_index(drop=True)

    def reorder(self, rows: Ints, columns: Ints) -> None:
        """Both ways at once, so that a large matrix is copied only once."""
        values = np.empty((rows.size, columns.size))
        for start in range(0, rows.size, _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            values[block] = np.take(self.values[rows[block]], columns, axis=1)
        self.values = values
        self.genes = self.genes.iloc[rows].reset_index(drop=True)
        self.samples = self.samples.iloc[columns].reset_index(drop=True)

    def set_aside_genes(self, rows: Bools, topic: str, reason: str, noun: str = "gene") -> None:
        if rows.any():
            text = f"Set aside {count(int(rows.sum()), noun)}: {reason}."
            self.note(topic, text, sorted(self.genes["id"][rows]))
            self.take_genes(~rows)

    def set_aside_samples(self, columns: Bools, reason: str) -> None:
        if columns.any():
            text = f"Set aside {count(int(columns.sum()), 'sample')}: {reason}."
            self.note("samples", text, sorted(self.samples["sample"][columns]))
            self.take_samples(np.flatnonzero(~columns))
