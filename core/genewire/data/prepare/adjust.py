"""Regressing out batches and other covariates."""

import numpy as np
import pandas as pd

from genewire.arrays import Floats
from genewire.data.limits import MIN_SAMPLES
from genewire.data.prepare.draft import Draft
from genewire.data.prepare.samples import find_column
from genewire.data.tables.cells import is_missing, parse_number
from genewire.errors import OptionError

_MOST_NUMBERED_GROUPS = 12


def adjust(draft: Draft, chosen: list[str] | None) -> None:
    samples = draft.samples
    if chosen is None:
        columns = ["batch"] if "batch" in samples and draft.scale != "discrete" else []
    else:
        names = [name for name in chosen if name.lower() != "none"]
        columns = [find_column(samples, name, "adjust") for name in names]
    columns = [column for column in columns if samples[column].nunique() > 1]
    if not columns:
        return
    if draft.scale == "discrete":
        raise OptionError('Nothing can be regressed out of discrete states. Leave out "adjust".')
    design = np.hstack([_design(samples[column]) for column in columns])
    basis, sizes, _ = np.linalg.svd(design - design.mean(axis=0), full_matrices=False)
    basis = basis[:, sizes > 1e-9 * sizes[0]]
    listed = " and ".join(columns)
    if len(samples) - basis.shape[1] < max(MIN_SAMPLES, len(samples) / 2):
        problem = f"{listed} takes {basis.shape[1]} parameters, too many for {len(samples)} samples"
        if chosen is not None:
            raise OptionError(f"Regressing out {problem}. Choose a column with fewer groups.")
        draft.warn("adjust", f"Batches were not regressed out: {problem}.")
        return
    draft.values = draft.values - (draft.values @ basis) @ basis.T
    draft.covariates = basis.T.tolist()
    draft.note("adjust", f"Regressed {listed} out of every gene.")
    for column in columns:
        if (unknown := samples[column].map(is_missing)).any():
            text = f"Samples with no {column} were taken as a group of their own:"
            draft.warn("adjust", text, sorted(samples["sample"][unknown]))
    if "condition" in samples and "condition" not in columns:
        condition = np.asarray(pd.get_dummies(samples["condition"]), dtype=np.float64)
        condition -= condition.mean(axis=0)
        if ((basis.T @ condition) ** 2).sum() > 0.9 * (condition**2).sum() > 0:
            text = f"The conditions go with {listed}, so their effect was removed too."
            draft.warn("adjust", f'{text} To keep both, set "adjust" to none.')


def _design(column: pd.Series) -> Floats:
    """A slope for a measured quantity, and a level for each group of anything else."""
    numbers = np.array([parse_number(cell.replace(",", "."), ".") for cell in column], dtype=float)
    known = ~np.isnan(numbers)
    numeric = (known | column.map(is_missing)).all()
    labels = column.name == "batch" or (
        column.nunique() <= min(_MOST_NUMBERED_GROUPS, len(column) / 3)
        and (numbers[known] % 1 == 0).all()
    )
    if not known.any() or not numeric or labels:
        return np.asarray(pd.get_dummies(column.str.casefold()), dtype=np.float64)
    slope = np.where(known, numbers, numbers[known].mean())
    return np.column_stack([slope / max(slope.std(), 1e-300), ~known])
