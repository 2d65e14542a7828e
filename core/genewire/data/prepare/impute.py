"""Filling missing values from similar genes."""

import numpy as np

from genewire.arrays import Bools, Floats
from genewire.data.prepare.draft import Draft
from genewire.errors import count

_NEIGHBOURS = 10
_BLOCK_CELLS = 500_000


def impute(draft: Draft, method: str) -> None:
    missing = np.isnan(draft.values)
    draft.genes["doubt"] = 0.0
    if not missing.any():
        return
    mean = np.nanmean(draft.values, axis=1, keepdims=True)
    spread = np.nanstd(draft.values, axis=1, keepdims=True)
    scores = np.where(missing, 0.0, (draft.values - mean) / spread)
    predicted = np.zeros_like(scores)
    if method == "similar":
        predicted = _predict(scores, missing)
        draft.genes["doubt"] = _doubt(scores, predicted, missing) * spread[:, 0] ** 2
    filled = mean + spread * predicted
    if draft.scale == "discrete":
        for row in np.flatnonzero(missing.any(axis=1)):
            states = np.unique(draft.values[row][~missing[row]])
            filled[row] = states[np.abs(filled[row][:, None] - states).argmin(axis=1)]
    draft.values, draft.filled = np.where(missing, filled, draft.values), missing
    source = f"from up to {_NEIGHBOURS} similar genes" if method == "similar" else "with gene means"
    share = f"{missing.mean():.1%}" if missing.mean() >= 0.001 else "under 0.1%"
    draft.note(
        "missing", f"Filled {count(int(missing.sum()), 'missing value')} ({share}) {source}."
    )


def _doubt(scores: Floats, predicted: Floats, missing: Bools) -> Floats:
    """The variance to add to each gene so that its filled values are no evidence for a link.

    If neighbours leave the share e of a gene unexplained, its m measured values support them by
    -(m/2) log e. Over all n values that is the same support as a share of e ** (m / n).
    """
    unexplained = np.minimum(np.mean((scores - predicted) ** 2, axis=1, where=~missing), 1)
    return np.asarray(unexplained ** (1 - missing.mean(axis=1)) - unexplained)


def _predict(scores: Floats, missing: Bools) -> Floats:
    """Predict standardised values from each gene's most correlated genes.

    A neighbour counts only for the correlation beyond what the luckiest unrelated pair would show.
    Otherwise filling would strengthen chance likenesses, and they would pass for links.
    """
    n_genes = len(scores)
    neighbours = min(_NEIGHBOURS, n_genes - 1)
    predicted = np.zeros_like(scores)
    values, present = scores.astype(np.float32), (~missing).astype(np.float32)
    squares = values**2
    incomplete = np.flatnonzero(missing.any(axis=1))
    for rows in np.array_split(incomplete, -(-incomplete.size * n_genes // _BLOCK_CELLS)):
        shared = present[rows] @ present.T
        norms = (squares[rows] @ present.T) * (present[rows] @ squares.T)
        correlation = values[rows] @ values.T / np.sqrt(np.maximum(norms, 1e-12))
        luck = -np.expm1(-4 * np.log(n_genes) / np.maximum(shared - 2, 1e-3))
        excess = np.maximum(correlation**2 - luck, 0) / np.maximum(1 - luck, 1e-3)
        excess[np.arange(rows.size), rows] = 0
        nearest = np.argpartition(-excess, neighbours - 1, axis=1)[:, :neighbours]
        for place, row in enumerate(rows):
            strength = np.minimum(excess[place, nearest[place]], 0.99).astype(np.float64)
            slopes = np.sign(correlation[place, nearest[place]]) * np.sqrt(strength)
            weights = (strength / (1 - strength))[:, None] * present[nearest[place]]
            estimates = weights * slopes[:, None] * scores[nearest[place]]
            predicted[row] = estimates.sum(axis=0) / np.maximum(weights.sum(axis=0), 1e-12)
    return predicted
