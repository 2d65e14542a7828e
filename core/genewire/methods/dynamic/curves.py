"""A time-series model fitted to the links shown, and its curves."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genewire.arrays import Floats, standardised
from genewire.methods.bayes.knowledge import knowledge_of
from genewire.methods.bayes.method import repeat_factor
from genewire.methods.bayes.options import SparseOptions
from genewire.methods.bayes.scores.gaussian import gaussian_score
from genewire.methods.dynamic.checks import checked_timeline
from genewire.methods.dynamic.equations import Equations, linear_transitions
from genewire.methods.dynamic.regression import Parents, Regression, Rules
from genewire.threads import single_threaded

if TYPE_CHECKING:
    from genewire.network.network import Network


class Courses:
    """Each gene keeps its best lagged links among those shown, and takes the inputs that it needs.
    Its curve is the prediction from the measured points before."""

    def __init__(self, network: "Network", min_confidence: float | None) -> None:
        self.data, options = network.data, network.record.options
        self.timeline = checked_timeline(self.data)
        self.equations = equations = self._equations(options.get("lag", 1))
        self.measured, self.missing = equations.measured(self.data)
        self.columns = standardised(self.measured)
        knowledge = knowledge_of(self.data, SparseOptions.parse({}))
        rules = Rules(
            knowledge, options["max_parents"], repeat_factor(equations.arrival.size), False
        )
        self.regression = regression = Regression(equations, equations.clamps(self.data), rules)
        self.variables = regression.variables(self.columns)
        links = network.links.loc[network.shown(min_confidence).index]
        with single_threaded():
            self.parents = self._with_inputs(self._given(links))
            self.coefficients, self.residuals = regression.solve(self.variables, self.parents)

    def _equations(self, lag: int) -> Equations:
        return linear_transitions(self.timeline, lag)

    def _given(self, links: pd.DataFrame) -> Parents:
        regression, links = self.regression, links.assign(lag=links.get("lag", 1))
        most = min(regression.rules.max_parents, regression.most_terms - len(self.equations.own))
        links = links[links["lag"] > 0].groupby("target").head(most)
        sources = (
            regression.first_regulator + (links["lag"] - 1) * regression.n_genes + links["source"]
        )
        genes = np.r_[regression.own.genes, links["target"]].astype(np.int64)
        order = np.argsort(genes, kind="stable")
        return Parents(
            np.r_[regression.own.variables, sources].astype(np.int64)[order], genes[order]
        )

    def _with_inputs(self, given: Parents) -> Parents:
        regression, size = self.regression, len(self.variables)
        regression.shortlist(self.variables, given, links=False)
        space, genes = regression.space(np.random.default_rng(0)), np.arange(regression.n_genes)
        keys = genes[:, None] * size + space.candidates
        required = np.isin(keys, given.genes * size + given.variables)
        space = space._replace(
            allowed=required | (space.candidates >= regression.first_input), required=required
        )
        score = gaussian_score(
            self.variables,
            np.zeros(size),
            self.equations.weight,
            regression.clamps,
            space,
            bge=False,
        )
        return regression.choose(score, space)

    @cached_property
    def fitted(self) -> Floats:
        """Standardised, at every point; NaN where the model says nothing."""
        fitted = np.full(self.columns.shape, np.nan)
        free = self.regression.clamps.free[self.regression.clamps.row]
        predicted = self.columns[:, self.equations.arrival] - self.residuals
        fitted[:, self.equations.arrival] = np.where(free, predicted, np.nan)
        return fitted

    def curve(self, gene: str) -> pd.DataFrame:
        """The gene's `measured` and `fitted` value at each `series` and `time`."""
        row, timeline = self.data.row_of(gene), self.timeline
        points = slice(timeline.series.size)
        return pd.DataFrame(
            {
                "series": np.array(timeline.names, dtype=object)[timeline.series],
                "time": timeline.times,
                "measured": np.where(self.missing[row], np.nan, self.measured[row])[points],
                "fitted": self._unscaled(self.fitted, [row])[0, points],
            }
        )

    def _unscaled(self, values: Floats, rows: list[int]) -> Floats:
        own = self.measured[rows]
        return own.mean(axis=1, keepdims=True) + values[rows] * own.std(axis=1, ddof=1)[:, None]
