"""Resamples and shuffles for samples that follow each other in time."""

import numpy as np

from genewire.arrays import Ints
from genewire.data.prepared import Prepared
from genewire.data.timeline import timeline_of
from genewire.resample.spectra import flipped

# With fewer, too many resamples would lack the one series that shows a link.
MANY_SERIES = 20


def draw_singly(n_samples: int, rng: np.random.Generator) -> Ints:
    return np.bincount(rng.integers(max(n_samples, 1), size=n_samples), minlength=n_samples)


def draw_blocks(data: Prepared, rng: np.random.Generator, lag: int = 0) -> Ints:
    """How often each sample is taken: whole series where there are many, and otherwise blocks of
    consecutive points from the `lag`-th on. Samples with no time are drawn singly."""
    timeline = timeline_of(data)
    if timeline is None:
        return draw_singly(data.values.shape[1], rng)
    points, taken = timeline.arrivals(lag), np.zeros(timeline.series.size, np.int64)
    _, series = np.unique(timeline.series[points], return_inverse=True)
    n_series = series.max() + 1
    if n_series >= MANY_SERIES:
        taken[points] = draw_singly(n_series, rng)[series]
    else:
        length = round((points.size / n_series) ** (1 / 3))
        starts = rng.integers(points.size, size=-(-points.size // length))
        drawn = (starts[:, None] + np.arange(length)).ravel()[: points.size] % points.size
        taken[points] = np.bincount(drawn, minlength=points.size)
    weights, untimed = taken[timeline.point], timeline.point < 0
    weights[untimed] = draw_singly(int(untimed.sum()), rng)
    return weights


def surrogate(data: Prepared, rng: np.random.Generator) -> Prepared:
    """Unrelated genes, each with its own values and as smooth in time as it was."""
    timeline = timeline_of(data)
    if timeline is None:
        return data.shuffled(rng)
    centred = data.values - data.values.mean(axis=1, keepdims=True)
    timed, means = timeline.point >= 0, timeline.at_points(centred)
    turned = flipped(means, timeline.spans, timeline.times, rng)
    shape, point = np.empty_like(centred), timeline.point[timed]
    shape[:, timed] = turned[:, point] + rng.permuted(centred[:, timed] - means[:, point], axis=1)
    shape[:, ~timed] = rng.permuted(centred[:, ~timed], axis=1)
    values = np.empty_like(shape)
    np.put_along_axis(values, shape.argsort(axis=1), np.sort(data.values, axis=1), axis=1)
    return data.with_shuffled(values)
