"""The integral form of dx/dt = A x - d x + b + u(t), which never differentiates noise.

The unit of time is the usual step. Over a step of length h, the trapezoid rule gives

    (x1 - x0) / h = A m - d (x0 + x1) / 2 + b + u

where m holds the regulators' means at its two ends. With the noise of x1 on the left alone,

    (x1 - x0) (1 + d h / 2) / h = A m - d x0 + b + u

The equations divide by 1 + d / 2, which is exact for even steps. For the others, they take the left
side as it is for a half-life of one step.
"""

import numpy as np

from genewire.arrays import Ints
from genewire.data.prepared import Prepared
from genewire.data.timeline import Timeline
from genewire.methods.dynamic.equations import Equations, pick, relative_steps, stimuli


def steady_samples(data: Prepared, timeline: Timeline) -> Ints:
    """Samples with a perturbed gene and no time, which are taken to have come to rest."""
    perturbed = np.unique([sample for _, sample in data.perturbed]).astype(np.int64)
    return np.asarray(perturbed[timeline.point[perturbed] < 0])


def rate_equations(data: Prepared, timeline: Timeline) -> Equations:
    steady, timed = steady_samples(data, timeline), timeline.arrivals()
    n_columns, steps = timeline.series.size + steady.size, relative_steps(timeline, timed)
    resting = np.arange(timeline.series.size, n_columns)
    arrival, start = np.r_[timed, resting], np.r_[timed - 1, resting]
    lengths = np.r_[4 * steps / (3 + steps), np.ones(steady.size)]
    mean = pick(arrival, n_columns, 0.5) + pick(start, n_columns, 0.5)
    # A short step's rate is mostly noise; a long one is no better for its length.
    weight = np.minimum(lengths, 1) ** 2
    return Equations(
        timeline,
        steady=steady,
        arrival=arrival,
        response=pick(arrival, n_columns, 1 / lengths) - pick(start, n_columns, 1 / lengths),
        own=[pick(start, n_columns)],
        regulators=[mean],
        inputs=np.pad(stimuli(timeline, timed), [(0, 0), (0, steady.size)]),
        weight=weight,
    )
