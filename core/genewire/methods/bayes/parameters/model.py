"""What every fitted model can be asked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal

import pandas as pd
from pydantic import BaseModel

from genewire.data.prepared import Prepared
from genewire.errors import OptionError
from genewire.methods.bayes.knowledge import clamps_of
from genewire.methods.bayes.parameters.consensus import Structure

Assignment = Mapping[str, str | float]
Values = dict[int, float]
"""By gene: a value, or the number of a state."""


class Estimate(BaseModel):
    kind: Literal["probability", "density"]
    value: float
    log_value: float
    error: float
    """The standard error where the value was sampled, and 0 where it is exact."""


class Model(ABC):
    """Genes are named by identifier or symbol. `observe` conditions on values; `set` forces them,
    as an experiment would, which cuts the genes off from their own regulators."""

    def __init__(self, data: Prepared, structure: Structure) -> None:
        self.data, self.parents, self.order = data, structure.parents, structure.order
        self.clamps = clamps_of(data)

    @property
    def edges(self) -> list[tuple[str, str]]:
        genes = self.data.genes
        return [(genes[p], genes[child]) for child, own in enumerate(self.parents) for p in own]

    @abstractmethod
    def parameters(self, gene: str) -> pd.DataFrame:
        """The gene's regression, or its conditional probability table."""

    def states(self, gene: str) -> list[str]:
        """The gene's states. For a continuous gene, which takes numbers too: its mean -+ 2 sd."""
        return ["low", "high"]

    def probability(self, assignment: Assignment) -> Estimate:
        """The probability, or density, of some genes having these values together."""
        if not assignment:
            raise OptionError("No gene has a value. Name at least one, as GENE=VALUE.")
        return self._probability(self._values(assignment))

    def distribution(
        self, gene: str, *, observe: Assignment | None = None, set: Assignment | None = None
    ) -> dict[str, float]:
        """The gene's `mean` and `sd`, or the probability of each state and their `error`."""
        return self._distribution(self.data.row_of(gene), *self._question(observe, set))

    def what_if(
        self, *, observe: Assignment | None = None, set: Assignment | None = None
    ) -> pd.DataFrame:
        """The genes that would change, most first: their expected value or level `before` and
        `after`, the `change` in standard deviations, its sampling `error`, and their `name`."""
        observed, forced = self._question(observe, set)
        if not observed and not forced:
            raise OptionError("Nothing is observed or set. Name at least one gene, as GENE=VALUE.")
        # Evidence travels up to a gene's ancestors, and from all of those down.
        reached = self._reach([*self.ancestors(observed, forced), *forced], self.children, ())
        table = self._what_if(sorted(reached), observed, forced)
        table["name"] = [self.data.labels[gene] for gene in table.index]
        table.insert(0, "gene", [self.data.genes[gene] for gene in table.index])
        table = table[(table["change"].abs() > 1e-9) | table.index.isin([*observed, *forced])]
        return table.sort_values(
            "change", key=abs, ascending=False, kind="stable", ignore_index=True
        )

    @abstractmethod
    def to_bif(self) -> str:
        """The Bayesian Interchange Format, which holds discrete networks only."""

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parents]
        for child, own in enumerate(self.parents):
            for parent in own:
                children[parent].append(child)
        return children

    def ancestors(self, genes: Iterable[int], forced: Iterable[int]) -> list[int]:
        """The genes and all that they depend on, parents first."""
        found = self._reach(genes, self.parents, forced)
        return [gene for gene in self.order if gene in found]

    @staticmethod
    def _reach(
        start: Iterable[int], steps: Sequence[list[int]], stops: Iterable[int]
    ) -> frozenset[int]:
        found, ends = set(start), set(stops)
        waiting = list(found - ends)
        while waiting:
            new = set(steps[waiting.pop()]) - found
            found |= new
            waiting += new - ends
        return frozenset(found)

    def _question(
        self, observe: Assignment | None, forcing: Assignment | None
    ) -> tuple[Values, Values]:
        observed, forced = self._values(observe or {}), self._values(forcing or {})
        for gene in observed.keys() & forced.keys():
            raise OptionError(f"{self.data.labels[gene]} is both observed and set. Choose one.")
        return observed, forced

    def _values(self, assignment: Assignment) -> Values:
        genes = map(self.data.row_of, assignment)
        return {
            gene: self._value(gene, value)
            for gene, value in zip(genes, assignment.values(), strict=True)
        }

    @abstractmethod
    def _value(self, gene: int, value: str | float) -> float: ...

    @abstractmethod
    def _probability(self, values: Values) -> Estimate: ...

    @abstractmethod
    def _distribution(self, gene: int, observed: Values, forced: Values) -> dict[str, float]: ...

    @abstractmethod
    def _what_if(self, genes: list[int], observed: Values, forced: Values) -> pd.DataFrame: ...
