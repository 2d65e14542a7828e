"""A running median along each series, which removes spikes."""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from genewire.data.prepared import Prepared
from genewire.data.timeline import read_timeline


def smoothed(data: Prepared, window: int) -> Prepared:
    """The ends of a series are repeated to fill the window. Replicates keep their differences."""
    if window <= 1:
        return data
    timeline = read_timeline(data.samples)
    means, timed = timeline.at_points(data.values), timeline.point >= 0
    padded = (
        np.pad(means[:, span], [(0, 0), (window // 2,) * 2], "edge") for span in timeline.spans
    )
    medians = np.hstack([np.median(sliding_window_view(own, window, 1), axis=2) for own in padded])
    values, point = data.values.copy(), timeline.point[timed]
    apart = values[:, timed] - means[:, point]
    values[:, timed] = np.rint(medians[:, point]) if data.discrete else medians[:, point] + apart
    return replace(data, values=values)
