"""Whether the times allow lagged links, and what the user should know about them."""

import numpy as np

from genewire.data.findings import Finding, note, warning
from genewire.data.prepared import Prepared
from genewire.data.timeline import Timeline, read_timeline, time_columns, timeline_of
from genewire.errors import DataError, count, some
from genewire.methods.dynamic.options import GapOptions, LagOptions

MIN_STEPS = 6
FEW_STEPS = 20


def checked_timeline(data: Prepared, lag: int = 1) -> Timeline:
    timeline = read_timeline(data.samples)
    steps, longest = timeline.arrivals(lag).size, timeline.place.max() + 1
    if longest == 1:
        raise DataError(
            f"Every series has only one time point ({some(timeline.names) or 'the one series'}), "
            'so nothing follows anything. Give the samples of one time course the same "series", '
            "and different times."
        )
    if steps < MIN_STEPS:
        shorter = ', or lower "lag"' if lag > 1 else ""
        usable = f" with {lag} time points before them" if lag > 1 else " between time points"
        raise DataError(
            f"The series hold only {count(steps, 'step')}{usable}, and lagged links need at least "
            f"{MIN_STEPS}. Add time points{shorter}. Replicates share a point: if each was "
            "followed through time, make it a series."
        )
    return timeline


def has_steps(data: Prepared, lag: int) -> bool:
    timeline = timeline_of(data)
    return timeline is not None and timeline.arrivals(lag).size >= MIN_STEPS


def without_lags(data: Prepared, options: LagOptions) -> list[Finding]:
    """Why the times, if any, give no lagged links. A refusal if the settings ask for such links."""
    try:
        checked_timeline(data, options.lag)
    except DataError as problem:
        if options.lag > 1 or options.hidden:
            raise
        if time_columns(data.samples):
            return [warning("times", f"No lagged links are sought. {problem}")]
    return []


def findings_on(
    timeline: Timeline, data: Prepared, options: GapOptions, untimed_use: str
) -> list[Finding]:
    lag = getattr(options, "lag", 1)
    steps, points = timeline.arrivals(lag).size, np.bincount(timeline.series)
    by = f", told apart by {' and '.join(timeline.split_by)}," if timeline.split_by else ""
    text = f"Took {points.size:,} series{by} with {count(steps, 'step')} between time points."
    if timeline.replicates.max() > 1:
        text += " Replicates of a time point were averaged for them."
    findings = [note("times", text)]
    if timeline.by_clock:
        text = (
            "Times such as 8:30 were taken as hours and minutes since the start. If they are times "
            "of day, write those after midnight as 24:30 and so on."
        )
        findings.append(warning("times", text))
    if data.filled is not None and options.missing != "prepared":
        text = "For lagged links, missing values in the series were estimated anew, by EM."
        findings.append(note("missing", text))
    if short := [name for name, size in zip(timeline.names, points, strict=True) if size <= lag]:
        size = "only one time point" if lag == 1 else f"no more time points than the lag, {lag}"
        findings.append(warning("times", f"These series have {size}, and give no step:", short))
    if (untimed := timeline.point < 0).any():
        text = f"{count(int(untimed.sum()), 'sample')} had no time. {untimed_use}:"
        findings.append(note("times", text, sorted(np.array(data.samples["sample"])[untimed])))
    if steps < FEW_STEPS:
        text = f"Only {steps} steps. With fewer than {FEW_STEPS}, most lagged links will be missed."
        findings.append(warning("times", text))
    return findings
