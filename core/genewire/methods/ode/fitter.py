"""Fitting the equations to one resample."""

import numpy as np

from genewire.arrays import Ints
from genewire.data.prepared import Prepared
from genewire.methods.dynamic.checks import checked_timeline
from genewire.methods.dynamic.fitter import LinearFitter
from genewire.methods.dynamic.regression import rules_of
from genewire.methods.ode.equations import rate_equations
from genewire.methods.ode.method import OdeOptions
from genewire.resample.edges import Edges, between_genes, edge_type

_ORDERED_EDGE = edge_type(ordered="?")


def rate_fitter(data: Prepared, options: OdeOptions) -> LinearFitter:
    equations = rate_equations(data, checked_timeline(data))
    rules = rules_of(data, options, equations)._replace(keep_own=True)
    return LinearFitter(data, equations, rules, 0, em=options.missing != "prepared")


class OdeFitter:
    def __init__(self, data: Prepared, options: OdeOptions) -> None:
        self.linear = rate_fitter(data, options)

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        edges = between_genes(self.linear.fit(weights, rng))
        return edges[list(_ORDERED_EDGE.names or ())].astype(_ORDERED_EDGE)
