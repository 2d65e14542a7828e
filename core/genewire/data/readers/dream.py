"""DREAM time series: a Time column, genes in columns, and one series after another."""

from dataclasses import replace

import numpy as np

from genewire.data.dataset import Dataset
from genewire.data.tables.cells import parse_number
from genewire.errors import DataError


def as_time_series(table: Dataset, time_heading: str) -> Dataset:
    """Name the samples by series and time. A series begins wherever the time goes back."""
    cells = table.gene_info[time_heading]
    times = np.array([parse_number(cell.replace(",", "."), ".") for cell in cells], dtype=float)
    if np.isnan(times).any():
        raise DataError(
            f"{table.name}: row {np.isnan(times).argmax() + 1} of the values has no number under "
            f"{time_heading}. Give every row its time."
        )
    series = [f"series{number}" for number in 1 + np.cumsum(np.diff(times, prepend=-np.inf) < 0)]
    shown = [f"{time:.12g}" for time in times]
    others = {key: column for key, column in table.gene_info.items() if key != time_heading}
    return replace(
        table.transposed(),
        format="DREAM time series",
        samples=[f"{name}_t{time}" for name, time in zip(series, shown, strict=True)],
        sample_info={"series": series, "time": shown, **others},
        swappable=False,
    )
