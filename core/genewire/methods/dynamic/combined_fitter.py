"""Same-time links beside lagged ones.

A lagged link, or a stimulus or hidden factor that two genes share, makes them correlate at the
same time too. So a same-time link counts only if its genes also depart together from what the
lagged model predicts.
"""

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.bayes.fitter import BayesFitter, standardised
from genewire.methods.bayes.trends import row_products
from genewire.methods.dynamic.fitter import LAGGED_EDGE, LinearFitter
from genewire.resample.edges import EDGE, Edges
from genewire.resample.series import draw_blocks

_STANDARD_ERRORS = 4.0
_MOSTLY = 0.7


class CombinedFitter:
    """The same-time network takes its samples singly, and the lagged one in blocks."""

    def __init__(self, data: Prepared, static: BayesFitter, lagged: LinearFitter) -> None:
        self.data, self.static, self.lagged = data, static, lagged
        self.follows = np.isin(lagged.equations.timeline.point, lagged.equations.arrival)
        self.surprises = _surprises(data, lagged, self.follows)

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        found = self.static.fit(weights, rng)
        if (weights != 1).any():
            blocks = draw_blocks(self.data, rng, len(self.lagged.equations.regulators))
            weights = np.where(self.follows, blocks, weights)
        found = found[
            self._unexplained(found["source"].astype(int), found["target"].astype(int), weights)
        ]
        same_time = np.zeros(found.size, LAGGED_EDGE)
        same_time[list(EDGE.names or ())] = found
        return np.concatenate([same_time, self.lagged.fit(weights, rng)])

    def _unexplained(self, sources: Ints, targets: Ints, weights: Ints) -> Bools:
        roots = np.sqrt(weights[weights > 0])

        def correlations(rows: Floats) -> Floats:
            drawn = rows[:, weights > 0] * roots
            drawn -= np.outer(drawn @ roots / weights.sum(), roots)
            drawn /= np.maximum(np.linalg.norm(drawn, axis=1, keepdims=True), 1e-300)
            return np.abs(row_products(drawn, sources, targets))

        clear = np.tanh(_STANDARD_ERRORS / np.sqrt(weights.size - 3))
        # Where the past explains little of their likeness, it is no reason to doubt the link.
        least = np.minimum(clear, _MOSTLY * correlations(self.static.values))
        required = self.static.knowledge.requires(sources, targets)
        return (correlations(self.surprises) >= least) | required


def _surprises(data: Prepared, lagged: LinearFitter, follows: Bools) -> Floats:
    """What the past does not predict of each sample. Samples with no past count as they are."""
    equations, values = lagged.equations, standardised(data.values)
    points = equations.timeline.point[follows]
    residuals = lagged.state.solved[1][:, np.searchsorted(equations.arrival, points)]
    about_mean = values[:, follows] - equations.timeline.at_points(values)[:, points]
    values[:, follows] = residuals + about_mean
    return standardised(values)
