"""Whether the times allow lagged links, and what the user should know about them."""

import numpy as np

from genewire.data.findings import Finding, note, warning
from genewire.data.prepared import Prepared
from genewire.data.timeline import Timeline, read_timeline
from genewire.errors import DataError, count, some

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
        raise DataError(
            f"The series hold only {count(steps, 'step')} from {count(lag, 'time point')} to the "
            f"next, and lagged links need at least {MIN_STEPS}; replicates share a point. Add time "
            f"points{shorter}. If the replicates were followed through time, make each a series."
        )
    return timeline


def findings_on(timeline: Timeline, data: Prepared, lag: int, untimed_use: str) -> list[Finding]:
    steps, points = timeline.arrivals(lag).size, np.bincount(timeline.series)
    by = f", told apart by {' and '.join(timeline.split_by)}," if timeline.split_by else ""
    text = f"Took {points.size:,} series{by} with {count(steps, 'step')} between time points."
    if timeline.replicates.max() > 1:
        text += " Replicates of a time point were averaged for them."
    findings = [note("times", text)]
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
