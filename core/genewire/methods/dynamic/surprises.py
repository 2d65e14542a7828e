"""Which same-time links stand beside lagged ones.

A lagged link, or a stimulus or hidden factor that two genes share, makes them correlate at the
same time too. So a same-time link counts only if its genes also depart together from what the
lagged model predicts.
"""

import numpy as np

from genewire.arrays import Bools, Floats, Ints, standardised
from genewire.data.prepared import Prepared
from genewire.methods.dynamic.fitter import LinearFitter
from genewire.methods.linear import row_products
from genewire.methods.pairwise.correlation import unit_rows
from genewire.resample.series import draw_blocks

_STANDARD_ERRORS = 4.0
_MOSTLY = 0.7


class Surprises:
    """What the past does not predict of each sample. Samples with no past count as they are."""

    def __init__(self, data: Prepared, lagged: LinearFitter) -> None:
        self.data, self.values, equations = data, standardised(data.values), lagged.equations
        self.lag, timeline = len(equations.regulators), equations.timeline
        self.follows = np.isin(timeline.point, equations.arrival)
        points, self.left = timeline.point[self.follows], self.values.copy()
        self.left[:, self.follows] += (
            lagged.state.solved[1][:, np.searchsorted(equations.arrival, points)]
            - timeline.at_points(self.values)[:, points]
        )

    def in_blocks(self, weights: Ints, rng: np.random.Generator) -> Ints:
        """A same-time network takes its samples singly. This is the lagged one's resample."""
        if (weights == 1).all():
            return weights
        return np.where(self.follows, draw_blocks(self.data, rng, self.lag), weights)

    def unexplained(self, sources: Ints, targets: Ints, weights: Ints) -> Bools:
        def correlations(rows: Floats) -> Floats:
            return np.abs(row_products(unit_rows(rows, weights), sources, targets))

        clear = np.tanh(_STANDARD_ERRORS / np.sqrt(weights.size - 3))
        # Where the past explains little of their likeness, it is no reason to doubt the link.
        return correlations(self.left) >= np.minimum(clear, _MOSTLY * correlations(self.values))
