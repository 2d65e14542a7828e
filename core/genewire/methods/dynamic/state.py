"""What EM works on: the values and factors as now estimated, and the network that fits them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from genewire.arrays import Floats
from genewire.methods.dynamic.regression import Parents, Regression

# Genes have unit variance. One that the model seems to explain better must not outvote the rest.
_LEAST_NOISE = 1e-3


@dataclass(frozen=True, eq=False)
class State:
    """Complete columns and hidden factors, with the network that was last fitted to them."""

    regression: Regression
    columns: Floats
    factors: Floats  # (factors, equations)
    doubt: Floats  # (factors,)
    persistence: Floats
    divergence: Floats
    parents: Parents

    @cached_property
    def variables(self) -> Floats:
        return self.regression.variables(self.columns, self.factors)

    @cached_property
    def solved(self) -> tuple[Floats, Floats]:
        return self.regression.solve(self.variables, self.parents, self.doubt)

    @cached_property
    def loadings(self) -> Floats:
        loadings = np.zeros((len(self.factors), len(self.columns)))
        factor = self.parents.variables - self.regression.first_factor
        loadings[factor[factor >= 0], self.parents.genes[factor >= 0]] = self.solved[0][factor >= 0]
        return loadings

    @cached_property
    def noise(self) -> Floats:
        unexplained = (self.solved[1] ** 2).mean(axis=1) + self.doubt @ self.loadings**2
        return np.maximum(unexplained, _LEAST_NOISE)

    @property
    def evidence(self) -> float:
        """A lower bound on the penalised likelihood, with the factors integrated out."""
        return float(self.parents.score - self.divergence.sum())

    def refitted(self, *, shortlist: bool = False) -> "State":
        """The M step."""
        if shortlist:
            self.regression.shortlist(self.variables, self.parents)
        weights, rng = self.regression.equations.weight, np.random.default_rng(0)
        return replace(
            self, parents=self.regression.select(self.variables, self.doubt, weights, rng)
        )


def first_state(regression: Regression, columns: Floats) -> State:
    none, n_equations = np.empty(0), regression.equations.arrival.size
    return State(regression, columns, np.empty((0, n_equations)), none, none, none, regression.own)
