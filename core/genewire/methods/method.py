"""What a method is: its options, and a way to fit one resample. The rest has defaults."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np
import pandas as pd

from genewire.arrays import Floats, Ints
from genewire.data.findings import Finding
from genewire.data.prepared import Prepared
from genewire.network.links import link_table, shuffled_link_counts
from genewire.network.record import Record
from genewire.options import Options
from genewire.resample.edges import Edges
from genewire.resample.plan import Plan, ResampleOptions
from genewire.resample.series import draw_singly, surrogate

if TYPE_CHECKING:
    from genewire.network.network import Network

OwnOptions = TypeVar("OwnOptions", bound=Options)
Tables = Mapping[str, Callable[["Network"], pd.DataFrame]]


class Fitter(Protocol):
    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        """Learn a network with each sample taken `weights` times. Called from several threads."""


class Method(ABC, Generic[OwnOptions]):
    name: str
    title: str
    purpose: str
    """One sentence for someone who is choosing a method."""
    description: str
    """For a paper: what follows "The network was inferred with"."""
    citations: tuple[str, ...] = ()
    meanings: ClassVar[Mapping[str, str]] = {}
    """A sentence on `weight`, and on any column of the edge table that is the method's own."""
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

    def recorded(self, data: Prepared, options: OwnOptions) -> dict[str, Any]:
        """The settled options, as the result keeps them."""
        return options.model_dump(mode="json")

    @abstractmethod
    def seconds(self, data: Prepared, options: OwnOptions) -> float:
        """Roughly how long one fit takes, which sizes the chunks and the estimate."""

    def memory(self, data: Prepared, options: OwnOptions) -> float:
        """Roughly the bytes that a worker needs for fitting, beyond the program itself."""
        return 6.0 * data.values.nbytes

    @abstractmethod
    def fitter(self, data: Prepared, options: OwnOptions) -> Fitter:
        """Do the work that all resamples of `data` share."""

    def fit(
        self, fitter: Any, weights: Ints, rng: np.random.Generator, resample: int, resamples: int
    ) -> Edges:
        """For a method that needs to know which of how many resamples this is."""
        return fitter.fit(weights, rng)

    def plan(self, data: Prepared, options: OwnOptions, wishes: ResampleOptions) -> Plan:
        return Plan.make(wishes, len(data.genes))

    def draw(self, data: Prepared, options: OwnOptions, rng: np.random.Generator) -> Ints:
        """One resample: how often each sample is taken."""
        return draw_singly(data.values.shape[1], rng)

    def shuffled(self, data: Prepared, options: OwnOptions, rng: np.random.Generator) -> Prepared:
        """Data like this, but with no link to find."""
        return surrogate(data, rng)

    def links(self, data: Prepared, record: Record, fits: Edges) -> pd.DataFrame:
        """The edge table, best first, with genes as row numbers."""
        return link_table(fits, record)

    def shuffled_confidences(self, network: "Network") -> Floats:
        """The confidence of every link of every shuffle."""
        counts = shuffled_link_counts(network.fits, network.record)
        return counts / network.record.plan.shuffle_resamples

    def tables(self, network: "Network") -> Tables:
        """The result's further tables. Their `source`, `target` and `gene` are row numbers."""
        return {}

    def offers(self, network: "Network") -> list[str]:
        """What else the result can show or answer, such as `model`."""
        return []

    def remarks(self, network: "Network") -> list[str]:
        """Further sentences for a paper's methods."""
        return []

    def verdict(self, network: "Network") -> str | None:
        """What the result shows, where the usual sentence would not do."""
        return None
