"""The matrix that methods work on."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from genewire.arrays import Bools, Floats
from genewire.data.dataset import Columns
from genewire.data.findings import Finding
from genewire.data.names import NameIndex
from genewire.errors import OptionError


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """Complete values, with genes sorted by identifier and samples in an order of their own."""

    values: Floats
    genes: list[str]
    labels: list[str]
    """What to call each gene: its symbol where that is known."""
    samples: Columns
    """The column `sample`, then the metadata."""
    doubt: list[float]
    """For each gene, the variance to add for its filled values, which lack noise."""
    discrete: bool = False
    regulators: list[int] | None = None
    perturbed: list[tuple[int, int]] = field(default_factory=list)
    """Pairs of a gene and a sample in which it was acted on."""
    normalised: bool = False
    covariates: list[list[float]] = field(default_factory=list)
    """An orthonormal basis, over the samples, of what was regressed out."""
    findings: list[Finding] = field(default_factory=list)
    filled: Bools | None = None
    """Which values were missing, if any were."""
    annotation: Columns = field(default_factory=dict)
    """Further columns that describe the genes, with empty cells where nothing is known."""
    dosages: Floats | None = None
    """For a method that uses genotypes: the `markers` in rows, with missing values filled."""
    markers: list[str] = field(default_factory=list)
    eqtls: list[list[int]] = field(default_factory=list)
    """For each gene, the rows of the markers that act on it, strongest first."""
    conditions: list[str] = field(default_factory=list)
    """For a method that looks at conditions: their names, in the user's order."""

    @cached_property
    def index(self) -> NameIndex:
        return NameIndex(self.genes, self.labels)

    def row_of(self, name: str) -> int:
        """Find a gene by identifier or symbol."""
        rows = self.index.rows(name)
        if len(rows) != 1:
            problem = "names several" if rows else "is not among the"
            raise OptionError(f'"{name}" {problem} analysed genes. Use its identifier in the data.')
        return rows[0]

    def may_regulate(self) -> Bools:
        """Whether each gene may be a source."""
        genes = np.arange(len(self.genes))
        return np.isin(genes, genes if self.regulators is None else self.regulators)

    def acted_on(self) -> Bools:
        """Whether each gene was perturbed in each sample."""
        acted = np.zeros(self.values.shape, np.bool_)
        acted[tuple(np.array(self.perturbed, np.int64).reshape(-1, 2).T)] = True
        return acted

    def shuffled(self, rng: np.random.Generator) -> "Prepared":
        """Each gene's values in an order of their own, so that no gene depends on another."""
        return self.with_shuffled(rng.permuted(self.values, axis=1))

    def with_shuffled(self, values: Floats) -> "Prepared":
        """Normalising and regressing out tie unrelated genes together a little, so both are
        repeated on `values`, in place."""
        if self.normalised and not self.discrete:
            values -= np.median(values - values.mean(axis=1, keepdims=True), axis=0)
        if self.covariates:
            basis = np.array(self.covariates)
            values -= values @ basis.T @ basis
        return replace(self, values=values)

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.values, pd.Index(self.genes, name="gene"), self.samples["sample"])

    def stored(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The parts that go into JSON, and the arrays."""
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        arrays = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
        return {name: part for name, part in parts.items() if name not in arrays}, arrays

    @classmethod
    def from_stored(cls, about: dict[str, Any], arrays: dict[str, Any]) -> "Prepared":
        """Takes its own arrays out of `arrays`."""
        own = {part.name: arrays.pop(part.name) for part in fields(cls) if part.name in arrays}
        perturbed = [tuple(pair) for pair in about["perturbed"]]
        findings = [Finding.model_validate(finding) for finding in about["findings"]]
        return cls(**{**about, **own, "perturbed": perturbed, "findings": findings})
