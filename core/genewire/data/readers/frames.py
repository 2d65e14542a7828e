"""Data that is already in memory: a DataFrame or an AnnData."""

from typing import Any

import numpy as np
import pandas as pd

from genewire.data import limits
from genewire.data.dataset import Columns, Dataset
from genewire.errors import DataError


def text_columns(frame: pd.DataFrame) -> Columns:
    return {
        str(name): ["" if pd.isna(cell) else str(cell).strip() for cell in column]
        for name, column in frame.items()
    }


def from_frame(frame: pd.DataFrame) -> Dataset:
    """Numeric columns are values. Under a plain row count, a leading text column is the names."""
    limits.check_cells("The DataFrame", frame.size)
    frame = frame.infer_objects()
    numeric = np.array([pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes], dtype=bool)
    if not numeric.any():
        raise DataError("The DataFrame has no numeric columns. Pass one with genes in rows.")
    info = text_columns(frame.loc[:, ~numeric])
    for name, column in frame.loc[:, ~numeric].items():
        unread = pd.to_numeric(column.astype(object), errors="coerce").isna() & column.notna()
        if name != frame.columns[0] and unread.mean() < 0.5:
            cause = f'"{column[unread].iloc[0]}" for {unread.idxmax()}' if unread.any() else "text"
            raise DataError(
                f"Column {name} of the DataFrame holds {cause}, not a number. Convert the column "
                "with pandas.to_numeric."
            )
    counted = isinstance(frame.index, pd.RangeIndex)
    named_by_column = counted and not numeric[0]
    rows = info.pop(next(iter(info))) if named_by_column else [str(row) for row in frame.index]
    table = Dataset(
        values=frame.loc[:, numeric].to_numpy(np.float64, na_value=np.nan),
        genes=rows,
        samples=[str(column) for column in frame.columns[numeric]],
        format="DataFrame",
        gene_info=info,
        swappable=True,
    )
    only_columns_named = counted and not named_by_column
    return (
        table.transposed()
        if only_columns_named and not isinstance(frame.columns, pd.RangeIndex)
        else table
    )


def from_anndata(data: Any) -> Dataset:
    limits.check_cells("The AnnData", data.n_obs * data.n_vars)
    values = data.X.toarray() if hasattr(data.X, "toarray") else data.X
    return Dataset(
        values=np.asarray(values, np.float64).T,
        genes=[str(name) for name in data.var_names],
        samples=[str(name) for name in data.obs_names],
        format="AnnData",
        gene_info=text_columns(data.var),
        sample_info=text_columns(data.obs),
        orientation="genes-in-columns",
    )
