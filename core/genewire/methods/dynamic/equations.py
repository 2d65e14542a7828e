"""A time course as regressions. No equation holds points of two series."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from genewire.arrays import Bools, Floats, Ints
from genewire.data.prepared import Prepared
from genewire.data.timeline import Timeline
from genewire.methods.bayes.knowledge import Clamps, clamps_of

_MOST_INPUTS = 256
_MEMORY = (0.5, 0.25, 0.25)


@dataclass(frozen=True, eq=False)
class Equations:
    """Each gene's `response` is explained by its `own` terms, the `regulators` terms of other
    genes, and `inputs`. A term is a matrix that takes a gene's columns to its equations."""

    timeline: Timeline
    steady: Ints
    """Samples with no time that are columns too, after the points."""
    arrival: Ints
    """The column that each equation explains."""
    response: csr_array
    own: list[csr_array]
    regulators: list[csr_array]  # one for each lag
    inputs: Floats  # (inputs, equations)
    weight: Floats  # (equations,)

    @property
    def terms(self) -> list[csr_array]:
        return [self.response, *self.own, *self.regulators]

    def columns(self, values: Floats) -> Floats:
        return np.hstack([self.timeline.at_points(values), values[:, self.steady]])

    def measured(self, data: Prepared) -> tuple[Floats, Bools]:
        """The columns from the replicates that were measured, and where none was."""
        columns = self.columns(data.values)
        if data.filled is None:
            return columns, np.zeros(columns.shape, np.bool_)
        share = self.columns(np.where(data.filled, 0.0, 1.0))
        known = self.columns(data.values * ~data.filled) / np.maximum(share, 1e-9)
        return np.where(share > 0, known, columns), share == 0

    def stacked(self, columns: Floats) -> Floats:
        """Every term of every gene: (terms x genes, equations)."""
        by_column = np.ascontiguousarray(columns.T)
        return np.vstack([(term @ by_column).T for term in self.terms]).copy("C")

    @cached_property
    def sample(self) -> Ints:
        """For each equation, a sample that is drawn as often as it is."""
        points, first = np.unique(self.timeline.point, return_index=True)
        return np.r_[first[points >= 0], self.steady][self.arrival]

    @cached_property
    def continues(self) -> Bools:
        """Whether each equation is the step after the one before it."""
        return np.asarray(np.diff(self.arrival, prepend=-2) == 1)

    @cached_property
    def spans(self) -> list[slice]:
        """The equations of each series."""
        timed = self.arrival.size - self.steady.size
        starts = np.flatnonzero(~self.continues[:timed]).tolist()
        return [slice(*span) for span in zip(starts, [*starts[1:], timed], strict=True)]

    def clamps(self, data: Prepared) -> Clamps:
        free, row = clamps_of(data)
        acted = self.columns(np.where(free, 0.0, 1.0))[:, self.arrival] > 0
        rows, merged = np.unique(acted, return_inverse=True, axis=0)
        return Clamps(np.ascontiguousarray(~rows), merged[row].astype(np.int64))


def pick(columns: Ints, n_columns: int, factors: Floats | float = 1.0) -> csr_array:
    entries = np.broadcast_to(factors, columns.shape), (np.arange(columns.size), columns)
    return csr_array(entries, shape=(columns.size, n_columns))


def usual_step(timeline: Timeline) -> float:
    return float(np.median(np.diff(timeline.times)[timeline.arrivals() - 1]))


def relative_steps(timeline: Timeline, arrivals: Ints) -> Floats:
    return np.asarray(np.diff(timeline.times)[arrivals - 1] / usual_step(timeline))


def transitions(timeline: Timeline, lag: int) -> Equations:
    """Each point from the `lag` points before it, and nothing else. This suits levels."""
    arrival, n_points = timeline.arrivals(lag), timeline.series.size
    earlier = [pick(arrival - back, n_points) for back in range(1, lag + 1)]
    return Equations(
        timeline,
        steady=np.empty(0, np.int64),
        arrival=arrival,
        response=pick(arrival, n_points),
        own=earlier[:1],
        regulators=earlier,
        inputs=np.empty((0, arrival.size)),
        weight=np.ones(arrival.size),
    )


def linear_transitions(timeline: Timeline, lag: int) -> Equations:
    """Transitions for a linear model, which also allows for the length of each step, for noise in
    the gene's own last value, and for stimuli that nobody recorded."""
    plain = transitions(timeline, lag)
    arrival, n_points = plain.arrival, timeline.series.size
    # The way that a gene goes towards its new level, if it goes half of it in a usual step.
    reach = 2 * (1 - 0.5 ** relative_steps(timeline, arrival))
    regulators = [pick(arrival - back, n_points, reach) for back in range(1, lag + 1)]
    # Without its older values, any gene that moves with it would pass for a regulator, merely by
    # being a second measurement of where it was.
    first = arrival - timeline.place[arrival]
    memory = sum(
        pick(np.maximum(arrival - back, first), n_points, share)
        for back, share in enumerate(_MEMORY, 2)
    )
    own = [*plain.own, memory, *regulators[: int(np.ptp(reach) > 0.05)]]
    inputs = stimuli(timeline, arrival) * reach
    return Equations(
        timeline, plain.steady, arrival, plain.response, own, regulators, inputs, plain.weight
    )


def stimuli(timeline: Timeline, arrival: Ints) -> Floats:
    """Inputs that act from the start of one series until one of its points.

    A treatment moves many genes at once. Unless it can be told as such, each of them explains
    the others.
    """
    series, place = timeline.series[arrival], timeline.place[arrival]
    left = np.bincount(timeline.series)[series] - 1 - place
    lasting = np.flatnonzero(place > place.min())
    every = next(
        (n for n in range(1, place.max() + 2) if (left[lasting] % n == 0).sum() <= _MOST_INPUTS), 0
    )
    ends = lasting[left[lasting] % every == 0] if every else lasting[:0]
    return np.asarray((series == series[ends, None]) & (place <= place[ends, None]), np.float64)
