"""What a method is: its options, and a way to fit one resample."""

from abc import ABC, abstractmethod
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from genewire.arrays import Ints
from genewire.data.findings import Finding
from genewire.data.prepared import Prepared
from genewire.options import Options

EDGE = np.dtype(
    [("fit", "<i4"), ("source", "<u2"), ("target", "<u2"), ("weight", "<f4"), ("directed", "?")]
)
Edges = NDArray[np.void]
"""Records of `EDGE`. One fit's edges are sorted by target, with targets after their sources."""

OwnOptions = TypeVar("OwnOptions", bound=Options)


class Fitter(Protocol):
    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        """Learn a network with each sample taken `weights` times. Called from several threads."""


class Method(ABC, Generic[OwnOptions]):
    name: str
    title: str
    options: type[OwnOptions]

    def preparation(self, options: OwnOptions) -> dict[str, object]:
        """Settings of preparation that these options imply."""
        return {}

    def named_genes(self, options: OwnOptions) -> list[str]:
        """Genes that the options name, which preparation should keep."""
        return []

    def given_links(self, data: Prepared, options: OwnOptions) -> list[tuple[int, int]]:
        """Links that the user asserts. Chance does not apply to them."""
        return []

    @abstractmethod
    def settle(
        self, data: Prepared, options: OwnOptions, *, resampled: bool
    ) -> tuple[OwnOptions, list[Finding]]:
        """Fill in the defaults that depend on the data, and refuse what cannot be done with it."""

    @abstractmethod
    def seconds(self, data: Prepared, options: OwnOptions) -> float:
        """Roughly how long one fit takes, which sizes the chunks and the estimate."""

    @abstractmethod
    def fitter(self, data: Prepared, options: OwnOptions) -> Fitter:
        """Do the work that all resamples of `data` share."""
