"""Normalisation and logarithms."""

import numpy as np

from genewire.arrays import Floats
from genewire.data.prepare.draft import Draft
from genewire.data.prepare.options import PrepareOptions
from genewire.data.scale import is_skewed_and_large
from genewire.errors import OptionError

# With fewer genes, scaling samples to their typical gene would remove the signal itself.
_LEAST_GENES = {"counts": 10, "linear": 20}
_REFERENCE_GENES = 5000
_BLOCK_ROWS = 512

_LEFT_ALONE = {
    "log": "The values are on a log scale already, and were not logged again.",
    "standardised": "The values are standardised already, and were used as they are.",
    "discrete": "The values are discrete states, and were kept as they are.",
    "linear": "The values do not have the range of raw intensities, and were not logged.",
}


def transform(draft: Draft, options: PrepareOptions) -> None:
    """Normalise and log in place, and give each gene the `spread` that ranks it."""
    thinned = draft.values[:: max(1, draft.values.size // 1_000_000)]
    raw = draft.scale == "counts" or (draft.scale == "linear" and is_skewed_and_large(thinned))
    log = raw if options.log is None else options.log
    if log and not raw and draft.scale != "linear":
        raise OptionError(
            f"The values look {'logged already' if draft.scale == 'log' else draft.scale}, and "
            'will not be logged. If they are raw, set "scale" to linear.'
        )
    enough = len(draft.genes) >= _LEAST_GENES.get(draft.scale, 0)
    method = options.normalise or ("median-ratio" if raw and enough else "none")
    draft.normalised = method != "none"
    if method == "quantile":
        _normalise_quantiles(draft.values)
        draft.note("normalise", "Gave every sample the same distribution (quantile normalisation).")
    elif method == "median-ratio" and draft.scale in _LEAST_GENES:
        factors = _size_factors(draft.values)
        draft.values /= factors
        text = "Scaled each sample by its median ratio to the typical sample"
        draft.note("normalise", f"{text} (factors {factors.min():.2f} to {factors.max():.2f}).")
    elif method == "median-ratio":
        draft.values -= np.nanmedian(
            draft.values - np.nanmean(draft.values, axis=1)[:, None], axis=0
        )
        draft.note("normalise", "Shifted each sample by its median difference from the gene means.")
    elif raw and options.normalise is None:
        draft.note("normalise", "Samples were not scaled: there are too few genes to judge by.")

    if not log:
        draft.genes["spread"] = _variances(draft.values, None)
        draft.note("log", "The values were not logged." if raw else _LEFT_ALONE[draft.scale])
        return
    positive = thinned[thinned > 0]
    typical = float(np.median(positive)) if positive.size else 1.0
    # Noise near zero is large on a log scale, so genes are ranked with it damped.
    draft.genes["spread"] = _variances(draft.values, min(typical, 100.0))
    zeros = draft.scale == "counts" or not np.fmin.reduce(draft.values, axis=None) > 0
    offset = (1.0 if raw else typical / 100) if zeros else 0.0
    np.maximum(draft.values, 0, out=draft.values)
    draft.values += offset
    np.log2(draft.values, out=draft.values)
    kind = "counts" if draft.scale == "counts" else "values"
    draft.note("log", f"Took log2 of the {kind}{f' plus {offset:.2g}' if offset else ''}.")


def _variances(values: Floats, log_offset: float | None) -> Floats:
    variances = np.empty(len(values))
    for start in range(0, len(values), _BLOCK_ROWS):
        block = values[start : start + _BLOCK_ROWS]
        if log_offset is not None:
            block = np.log2(np.maximum(block, 0) + log_offset)
        variances[start : start + _BLOCK_ROWS] = np.nanvar(block, axis=1)
    return variances


def _size_factors(values: Floats) -> Floats:
    """Median ratios to the genes' geometric means, or totals where most counts are zero."""
    detected = (values > 0).mean(axis=1)
    reference = np.flatnonzero(detected >= 0.8)
    factors = np.full(values.shape[1], np.nan)
    if reference.size >= max(5, 0.1 * len(values)):
        block = values[reference[:: max(1, reference.size // _REFERENCE_GENES)]]
        logs = np.log(np.where(block > 0, block, np.nan))
        logs -= np.nanmean(logs, axis=1)[:, None]
        if not np.isnan(logs).all(axis=0).any():
            factors = np.exp(np.nanmedian(logs, axis=0))
    if np.isnan(factors).any():
        factors = np.nanmean(values, axis=0)
    factors = np.where(factors > 0, factors, 1.0)
    return np.asarray(factors / np.exp(np.log(factors).mean()))


def _normalise_quantiles(values: Floats) -> None:
    grid = np.linspace(0, 1, len(values))
    target = np.zeros(len(values))
    for column in values.T:
        seen = np.sort(column[~np.isnan(column)])
        target += np.interp(grid, np.linspace(0, 1, seen.size), seen) / values.shape[1]
    for column in values.T:
        order = np.argsort(column)[: np.count_nonzero(~np.isnan(column))]
        seen = column[order]
        # Equal values share the middle of their ranks.
        ties = np.unique(seen, return_counts=True)[1]
        ranks = np.repeat(ties.cumsum() - (ties + 1) / 2, ties)
        column[order] = np.interp(ranks / max(seen.size - 1, 1), grid, target)
