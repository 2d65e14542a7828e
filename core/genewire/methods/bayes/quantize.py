"""Turning measurements into a few levels. Equal values always get the same level."""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats, Ints, Levels
from genewire.data.prepared import Prepared
from genewire.errors import OptionError
from genewire.methods.bayes.options import Quantize
from genewire.resample.series import draw_blocks

MOST_STATES = 255
COPIES = 10
_ARTIFICIAL_SERIES = 100
_LOG_RATIO = 0.5
_NAMES = {2: ["low", "high"], 3: ["low", "medium", "high"]}


class Quantized(NamedTuple):
    """Each gene's levels are numbered from 0, and only those that occur are counted."""

    levels: Levels  # (samples, genes)
    states: Ints  # (genes,)
    codes: list[Floats]  # for each gene, the level or value that each state stands for


def cut_points(values: Floats, how: Quantize, n_levels: int) -> Floats:
    """For each gene, the values above which each further level begins."""
    shares = np.arange(1, n_levels) / n_levels
    low, high = values.min(axis=1, keepdims=True), values.max(axis=1, keepdims=True)
    mean = values.mean(axis=1, keepdims=True)
    if how in {"quantile", "bootstrap"}:
        # Where many values tie at the top, the cut goes below them, or no level would be left.
        return np.minimum(np.quantile(values, shares, axis=1).T, np.nextafter(high, -np.inf))
    if how == "interval":
        return np.asarray(low + (high - low) * shares)
    if how == "mean":
        return np.asarray(
            mean + values.std(axis=1, keepdims=True) * ([0], [-0.5, 0.5])[n_levels - 2]
        )
    # Log ratios have their zero already; other values are taken relative to the gene's mean.
    are_ratios = abs(np.median(values)) < _LOG_RATIO and values.min() < 0
    centre = np.zeros_like(mean) if are_ratios else mean
    cuts = centre + np.array([-_LOG_RATIO, _LOG_RATIO])
    cuts[:, 0] = np.nextafter(cuts[:, 0], -np.inf)
    return np.asarray(cuts[:, 3 - n_levels :])


def quantize(data: Prepared, how: Quantize, n_levels: int) -> Quantized:
    if how == "none":
        codes, levels = zip(
            *(np.unique(row, return_inverse=True) for row in data.values), strict=True
        )
        states = np.array([len(own) for own in codes])
        return Quantized(np.array(levels, np.uint8).T.copy(), states, list(codes))
    cut = np.zeros(data.values.shape, np.uint8)
    for points in cut_points(data.values, how, n_levels).T:
        cut += data.values > points[:, None]
    occurs = np.column_stack([(cut == level).any(axis=1) for level in range(n_levels)])
    numbers = (occurs.cumsum(axis=1) - 1).astype(np.uint8)
    all_codes = np.arange(n_levels, dtype=np.float64)
    numbered = np.take_along_axis(numbers, cut, axis=1).T.copy()
    return Quantized(numbered, occurs.sum(axis=1), [all_codes[own] for own in occurs])


def quantize_for_search(data: Prepared, how: Quantize, n_levels: int) -> tuple[Levels, Ints]:
    """Levels as (copies, samples, genes), and each gene's number of states. Together, the copies
    of a sample weigh as much as one sample."""
    if how != "bootstrap":
        levels, states, _ = quantize(data, how, n_levels)
        return levels[None], states
    rng, values = np.random.default_rng(0), data.values
    drawn = (np.repeat(values, draw_blocks(data, rng), axis=1) for _ in range(_ARTIFICIAL_SERIES))
    cuts = np.array([cut_points(series, how, n_levels) for series in drawn])
    typical = np.quantile(cuts, (np.arange(COPIES) + 0.5) / COPIES, axis=0, method="nearest")
    copies = (values.T[:, :, None] > typical[:, None]).sum(axis=3, dtype=np.uint8)
    # In a common order, the copies of two genes would rise together.
    copies = rng.permuted(copies, axis=0)
    occurs = np.column_stack([(copies == level).any(axis=(0, 1)) for level in range(n_levels)])
    numbers = (occurs.cumsum(axis=1) - 1).astype(np.uint8)
    return numbers[np.arange(len(values)), copies], occurs.sum(axis=1)


def state_names(codes: Floats, how: Quantize, n_levels: int) -> list[str]:
    return [f"{code:.12g}" if how == "none" else _NAMES[n_levels][int(code)] for code in codes]


def refuse_continuous(data: Prepared) -> None:
    states = 1 + (np.diff(np.sort(data.values, axis=1), axis=1) != 0).sum(axis=1)
    gene, n_samples = int(states.argmax()), data.values.shape[1]
    measured = np.median(states) > 0.75 * n_samples and (data.values % 1 != 0).any()
    if states[gene] > MOST_STATES or measured:
        raise OptionError(
            f"The values were to be taken as states, but {data.labels[gene]} has {states[gene]:,} "
            f"different ones in {n_samples:,} samples (the limit is {MOST_STATES}). "
            'For measurements, set "quantize" to quantile.'
        )
