"""Learning one network of lagged links from one resample."""

from dataclasses import replace

import numpy as np

from genewire.arrays import Floats, Ints, standardised
from genewire.data.prepared import Prepared
from genewire.methods.bayes.options import Quantize
from genewire.methods.bayes.quantize import quantize_for_search
from genewire.methods.bayes.scores.discrete import discrete_score
from genewire.methods.dynamic.calibration import calibrated
from genewire.methods.dynamic.equations import Equations, transitions
from genewire.methods.dynamic.hidden import with_factors
from genewire.methods.dynamic.missing import draw_missing, with_filled
from genewire.methods.dynamic.regression import Parents, Regression, Rules
from genewire.methods.dynamic.state import first_state
from genewire.resample.edges import HIDDEN, Edges, edge_type

LAGGED_EDGE = edge_type(ordered="?", lag="u1")
_COMPLETIONS = 6


class LinearFitter:
    """Missing values and hidden factors are estimated once, from all the samples. Each resample
    takes one of several draws of the missing values."""

    def __init__(
        self, data: Prepared, equations: Equations, rules: Rules, hidden: int | None, *, em: bool
    ) -> None:
        self.equations = equations
        columns, missing = equations.measured(data)
        self.missing = missing & em
        state = first_state(
            Regression(equations, equations.clamps(data), rules), standardised(columns)
        )
        state = state.refitted(shortlist=True)
        if self.missing.any():
            state = with_filled(state, self.missing)
        if rules.calibrate:
            state = calibrated(state)
        self.state = state = with_factors(state, hidden)
        self.regression = state.regression
        self.regression.shortlist(state.variables, state.parents)
        rng = np.random.default_rng(1)
        self.completions = [
            draw_missing(state, self.missing, rng)[self.missing]
            for _ in range(_COMPLETIONS if self.missing.any() else 0)
        ]
        # A drawn value repeats what the measured ones say, and is no further evidence.
        self.weight = equations.weight * (1 - self.missing.mean())

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        variables, taken = self.resample(weights, rng)
        parents = self.regression.select(variables, self.state.doubt, taken, rng)
        return describe(
            self.regression, parents, self.regression.strengths(variables, taken, parents)
        )

    def resample(self, weights: Ints, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The variables, and the weight of each equation."""
        variables = self.state.variables
        if self.completions:
            variables = self.regression.variables(self.completed(rng), self.state.factors)
        return variables, weights[self.equations.sample] * self.weight

    def completed(self, rng: np.random.Generator) -> Floats:
        columns = self.state.columns.copy()
        columns[self.missing] = self.completions[rng.integers(len(self.completions))]
        return columns


class DiscreteFitter:
    """Tables over levels. The linear model supplies the missing values and hidden factors."""

    def __init__(self, data: Prepared, linear: LinearFitter, how: Quantize, n_levels: int) -> None:
        timeline, state = linear.equations.timeline, linear.state
        self.equations = equations = transitions(timeline, len(linear.equations.regulators))
        self.regression = Regression(
            equations, state.regression.clamps, state.regression.rules, len(state.factors)
        )
        self.variables = self.regression.variables(state.columns, state.factors)
        self.regression.shortlist(self.variables, self.regression.own)
        rng = np.random.default_rng(2)
        fillings = [linear.completed(rng) for _ in linear.completions] or [state.columns]
        cuts = np.quantile(state.factors, np.arange(1, n_levels) / n_levels, axis=1)
        factor_levels = (state.factors > cuts[:, :, None]).sum(axis=0)
        self.versions = []
        for columns in fillings:
            copies, states = quantize_for_search(as_points(data, linear, columns), how, n_levels)
            levels = [self.regression.variables(copy.T, factor_levels).T for copy in copies]
            states = np.r_[np.tile(states, len(equations.terms)), [n_levels] * len(factor_levels)]
            self.versions.append((np.array(levels, np.uint8), states.astype(np.int64)))

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        regression, taken = self.regression, weights[self.equations.sample]
        levels, states = self.versions[rng.integers(len(self.versions))]
        space = regression.space(rng)
        drawn = levels[:, taken > 0]
        varies = (drawn != drawn[:1, :1]).any(axis=(0, 1))
        space = space._replace(
            allowed=space.allowed & varies[space.candidates] & varies[: regression.n_genes, None]
        )
        score = discrete_score(levels, states, taken, regression.clamps, space)
        parents = regression.choose(score, space)
        return describe(
            regression, parents, regression.strengths(self.variables, taken.astype(float), parents)
        )


def as_points(data: Prepared, linear: LinearFitter, columns: Floats) -> Prepared:
    """The data with one sample for each point, on its own scale, and `columns` where missing."""
    timeline, (measured, _) = linear.equations.timeline, linear.equations.measured(data)
    scaled = measured.mean(axis=1, keepdims=True) + columns * measured.std(axis=1, ddof=1)[:, None]
    values = np.where(linear.missing, scaled, measured)
    if data.discrete:
        for row, own in zip(values, data.values, strict=True):
            states = np.unique(own)
            row[:] = states[np.abs(row[:, None] - states).argmin(axis=1)]
    sheet = {
        "sample": np.arange(values.shape[1]),
        "series": timeline.series,
        "time": timeline.times,
    }
    samples = {key: [str(cell) for cell in np.asarray(cells)] for key, cells in sheet.items()}
    return replace(data, values=values, samples=samples, filled=None, perturbed=[])


def describe(regression: Regression, parents: Parents, strengths: Floats) -> Edges:
    """Regulators, each gene's own last value, and hidden factors. Other terms are not links."""
    n_genes, variables = regression.n_genes, parents.variables
    factor, regulator = variables - regression.first_factor, regression.is_regulator[variables]
    edges = np.zeros(variables.size, LAGGED_EDGE)
    edges["source"] = np.where(factor >= 0, HIDDEN + factor, variables % n_genes)
    edges["target"], edges["weight"] = parents.genes, strengths
    edges["directed"] = edges["ordered"] = True
    edges["lag"] = 1 + regulator * (variables - regression.first_regulator) // n_genes
    return edges[regulator | (factor >= 0) | (variables // n_genes == 1)]
