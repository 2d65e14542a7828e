"""Genotypes or perturbations as they were read: a number for each marker and sample."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from genewire.data.findings import Finding


@dataclass(frozen=True, eq=False, repr=False)
class Genotypes:
    """Markers in rows. Missing values are NaN."""

    values: NDArray[np.float32]
    markers: list[str]
    samples: list[str]
    chromosomes: list[str] = field(default_factory=list)
    positions: list[str] = field(default_factory=list)
    """With `chromosomes`, one for each marker, if the file has them."""
    findings: list[Finding] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.markers)

    def transposed(self) -> "Genotypes":
        return Genotypes(self.values.T, self.samples, self.markers, findings=self.findings)
