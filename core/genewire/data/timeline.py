"""Series and times, from the sample sheet."""

import re
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from genewire.arrays import Floats, Ints
from genewire.data.dataset import Columns
from genewire.data.names import column_key, heads_perturbations
from genewire.data.prepared import Prepared
from genewire.data.tables.cells import is_missing
from genewire.errors import DataError, some

_SECONDS = {
    "s(ec(ond)?s?)?": 1,
    "m(in(ute)?s?)?|'": 60,
    "h(rs?|ours?|p[aift])?": 3600,
    "d(ays?|p[aift])?": 86_400,
    "w(ks?|eeks?)?": 604_800,
    "mo(nths?)?": 2_629_800,
    "y(rs?|ears?)?": 31_557_600,
}
_HEADING = re.compile(
    rf"time(?:point)?s?(?:in)?({'|'.join(_SECONDS)})?|time(?:after|post|since)\w+|zt"
    r"|(min(?:ute)?s|hours?|hrs?|days?|weeks?|[hd]p[aift])"
)
_HOURS_AND_MINUTES = re.compile(r"(\d+) ?h(?:rs?|ours?)? ?(\d+) ?(?:m|mins?|minutes?)?")
_TIME = re.compile(r"([a-z]*)[ _=]*(-?\d*[.,]?\d+(?:e[-+]?\d+)?)[ _]*([a-z']*)\.?")
_CLOCK = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?")
# Samples that differ in one of these are never replicates, even within a named series.
_TREATMENTS = ("condition", "treatment", "genotype", "strain", "cellline")
# A column tells courses apart if its groups each have this share of the times.
_WHOLE = 0.7


@dataclass(frozen=True, eq=False)
class Timeline:
    """The points of every series, by series and then by time. Replicates share a point."""

    names: list[str]
    series: Ints  # (points,)
    times: Floats  # (points,)
    point: Ints  # (samples,): -1 for a sample with no time
    unit: str
    split_by: list[str]
    """The columns that stand in for `series`, or divide it further."""
    by_clock: bool
    """Whether times were written as 8:30."""

    @cached_property
    def place(self) -> Ints:
        """How many points of its series come before each point."""
        return np.arange(self.series.size) - np.searchsorted(self.series, self.series)

    @cached_property
    def spans(self) -> list[slice]:
        ends = np.cumsum(np.bincount(self.series)).tolist()
        return [slice(*span) for span in zip([0, *ends], ends, strict=False)]

    @cached_property
    def replicates(self) -> Ints:
        return np.bincount(self.point[self.point >= 0])

    def arrivals(self, lag: int = 1) -> Ints:
        """The points that have `lag` earlier ones in their own series."""
        return np.flatnonzero(self.place >= lag)

    def at_points(self, values: Floats) -> Floats:
        """From (rows, samples) to (rows, points), as the mean of the replicates."""
        order = np.argsort(self.point, kind="stable")[(self.point < 0).sum() :]
        starts = np.cumsum(self.replicates) - self.replicates
        return np.asarray(np.add.reduceat(values[:, order], starts, axis=1) / self.replicates)


_known: WeakKeyDictionary[Prepared, Timeline | None] = WeakKeyDictionary()


def timeline_of(data: Prepared) -> Timeline | None:
    """None if the samples have no times that can be read."""
    if data not in _known:
        try:
            _known[data] = read_timeline(data.samples)
        except DataError:
            _known[data] = None
    return _known[data]


def time_columns(samples: Columns) -> list[str]:
    found = [heading for heading in samples if _HEADING.fullmatch(column_key(heading))]
    found = [heading for heading in found if not all(map(is_missing, samples[heading]))]
    timelike = [heading for heading in found if column_key(heading).startswith("time")]
    return ["time"] if "time" in found else timelike or found


def read_timeline(samples: Columns) -> Timeline:
    headings = time_columns(samples)
    if not headings:
        raise DataError(
            'The samples have no times. Give a sample sheet with a column "time", and a column '
            '"series" if there are several time courses.'
        )
    if len(headings) > 1:
        raise DataError(f'The sample sheet has {some(headings)}. Head the one to use "time".')
    times, unit = _read_times(samples[headings[0]], samples["sample"])
    timed = ~np.isnan(times)
    labels, split_by = _series_labels(samples, times)
    keys, series = np.unique([label.casefold() for label in labels[timed]], return_inverse=True)
    points, point = np.unique(np.column_stack([series, times[timed]]), axis=0, return_inverse=True)
    of_sample = np.full(times.size, -1)
    of_sample[timed] = point
    names = [min(labels[timed][series == number]) for number in range(keys.size)]
    named = _HEADING.findall(column_key(headings[0]))[0]
    by_clock = any(_CLOCK.fullmatch(cell) for cell in samples[headings[0]])
    return Timeline(
        names,
        points[:, 0].astype(np.int64),
        points[:, 1],
        of_sample,
        unit or max(named),
        split_by,
        by_clock,
    )


def _read_times(cells: list[str], names: list[str]) -> tuple[Floats, str]:
    """Numbers, which may carry a label or a unit: 30, t30, 30 min, day 2, 1:30."""
    read = {}
    for cell, name in zip(cells, names, strict=True):
        if not is_missing(cell) and cell not in read:
            if (time := _read_time(cell.casefold().replace("\u2212", "-").strip())) is None:
                raise DataError(
                    f'The time of {name} is "{cell}", which is not a number. Write times as 30, '
                    "30 min or 2 h, and leave the cell empty where a sample has none."
                )
            read[cell] = time
    units = {unit for number, unit in read.values() if number}
    seconds = {unit: _seconds_in(unit) for unit in units}
    if len(units) > 1 and not all(seconds.values()):
        written = {unit: cell for cell, (number, unit) in read.items() if number}.values()
        unlike = sorted(f'"{cell}" ({names[cells.index(cell)]})' for cell in written)
        raise DataError(
            f"The times {some(unlike)} are not in units that can be compared. "
            "Write them all in one unit."
        )
    least = min(sorted(units), key=seconds.__getitem__, default="")
    factors = {unit: (seconds[unit] or 1) / (seconds[least] or 1) for unit in units}
    times = {cell: round(number * factors.get(unit, 1), 9) for cell, (number, unit) in read.items()}
    return np.array([times.get(cell, np.nan) for cell in cells]), least if seconds.get(
        least
    ) else ""


def _read_time(text: str) -> tuple[float, str] | None:
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1]) * 60 + int(clock[2]) + int(clock[3] or 0) / 60, "min"
    if both := _HOURS_AND_MINUTES.fullmatch(text):
        return int(both[1]) * 60 + int(both[2]), "min"
    parts = _TIME.fullmatch(text)
    if not parts or not np.isfinite(number := float(parts[2].replace(",", "."))):
        return None
    label = parts[3] or parts[1]
    return number, "" if label in {"t", "tp", "time"} else label


def _seconds_in(unit: str) -> int:
    return next((size for names, size in _SECONDS.items() if re.fullmatch(names, unit)), 0)


def _series_labels(samples: Columns, times: Floats) -> tuple[np.ndarray, list[str]]:
    timed = ~np.isnan(times)
    given = np.array(samples.get("series", [""] * times.size), dtype=object)
    named = np.array([not is_missing(label) for label in given])
    if named[timed].any() and not named[timed].all():
        nameless = sorted(np.array(samples["sample"])[timed & ~named])
        raise DataError(
            f"Some samples have a time but no series: {some(nameless)}. Name the series in every "
            "row, or leave the time empty too."
        )
    labels = pd.Series(np.where(named, given, ""), dtype=object)
    used: list[str] = []
    treatments = [h for h in samples if column_key(h) in _TREATMENTS or heads_perturbations(h)]
    others = [] if named[timed].any() else sorted(set(samples) - {"sample", *treatments})
    for heading in (*sorted(treatments), *others):
        split = (labels + " " + pd.Series(samples[heading], dtype=object)).str.strip()
        before, after = (
            pd.Series(times[timed])
            .groupby(own.str.casefold().to_numpy()[timed])
            .transform("nunique")
            for own in (labels, split)
        )
        steps = [_steps(own[timed], times[timed]) for own in (labels, split)]
        if steps[1] > steps[0] and (heading in treatments or (after / before).mean() >= _WHOLE):
            labels, used = split, [*used, heading]
    return labels.to_numpy(), used


def _steps(labels: pd.Series, times: Floats) -> int:
    folded = labels.str.casefold().tolist()
    return len(set(zip(folded, times.tolist(), strict=True))) - len(set(folded))
