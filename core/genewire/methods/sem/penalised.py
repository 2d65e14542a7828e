"""The methods with an adaptive lasso: sml, naive, fssem and diffssem."""

from collections.abc import Iterable, Iterator

import numpy as np

from genewire.arrays import Floats
from genewire.methods.sem.algebra import Model
from genewire.methods.sem.blocks import Blocks, as_entries, blocks_of, projected, ridge
from genewire.methods.sem.condition import Condition, stacked
from genewire.methods.sem.descent import CONVEX, EXACT, LINEARISED, Penalties, descend
from genewire.methods.sem.fitter import Estimate
from genewire.methods.sem.joint import refit, state_costs
from genewire.methods.sem.options import ScreenedOptions

_SIZE_PENALTIES = (300, 100, 30, 10, 3)
_FUSING_PENALTIES = (100, 30, 10, 3)
_PATH_LENGTH, _PATH_DEPTH = 20, 1e-4
_SLIGHT = 1e-12


def search_sml(
    conditions: list[Condition], options: ScreenedOptions, rng: np.random.Generator
) -> Estimate:
    blocks = blocks_of(conditions, options.candidates or 1)
    sizes = np.abs(ridge(projected(conditions, blocks), blocks)[0])
    # At B = 0, the slope of the likelihood.
    slopes = blocks.samples[0] * blocks.scatter[0, :, 0, 1:] / blocks.scatter[0, :, 0, :1]
    levels = np.abs(slopes * sizes).max() * np.geomspace(1, _PATH_DEPTH, _PATH_LENGTH)
    scale, noise = adaptive(blocks, sizes), np.ones(len(sizes))
    grid = (Penalties(max(level, _SLIGHT) * scale, scale, noise) for level in levels)
    return Estimate(_best(conditions, _path(blocks, EXACT, grid), patience=3))


def search_naive(
    conditions: list[Condition], options: ScreenedOptions, rng: np.random.Generator
) -> Estimate:
    weights = np.concatenate([search_sml([c], options, rng).weights for c in conditions])
    return Estimate(weights, np.abs(weights[0] - weights[1]) > np.abs(weights).min(axis=0) / 5)


def search_fssem(
    conditions: list[Condition], options: ScreenedOptions, rng: np.random.Generator
) -> Estimate:
    return _fused(conditions, options, LINEARISED)


def search_diffssem(
    conditions: list[Condition], options: ScreenedOptions, rng: np.random.Generator
) -> Estimate:
    return _fused(conditions, options, CONVEX)


def _fused(conditions: list[Condition], options: ScreenedOptions, kind: int) -> Estimate:
    blocks = blocks_of(conditions, options.candidates or 1)
    genetic = projected(conditions, blocks)
    start = ridge(genetic, blocks)
    size = adaptive(blocks, np.abs(start).max(axis=0))
    fusing = adaptive(blocks, np.abs(start[0] - start[1]))
    noise = blocks.residuals(start).sum(axis=0) / blocks.samples.sum()
    # Back and forth through the grid, so that each fit starts from a neighbour.
    grid = (
        Penalties(level * size, other * fusing, noise)
        for turn, level in enumerate(_SIZE_PENALTIES)
        for other in _FUSING_PENALTIES[:: (-1) ** turn]
    )
    path = _path(genetic, kind, grid) if kind == CONVEX else _path(blocks, kind, grid, start)
    return Estimate(_best(conditions, path, patience=2 * len(_FUSING_PENALTIES)))


def adaptive(blocks: Blocks, sizes: Floats) -> Floats:
    """For each member, a penalty that is lighter where a first estimate is larger."""
    return np.where(blocks.open, 1 / (np.abs(as_entries(sizes)) + _SLIGHT), np.inf)


def _path(
    blocks: Blocks, kind: int, grid: Iterable[Penalties], start: Floats | None = None
) -> Iterator[Floats]:
    """B for each penalty in turn."""
    weights = np.zeros(blocks.scatter.shape[:3])[..., 1:] if start is None else start
    model, entries = Model.of(blocks.dense(weights)), np.ascontiguousarray(as_entries(weights))
    for penalties in grid:
        descend(blocks, penalties, kind, model, entries)
        yield blocks.dense(-entries[..., 1:])


def _best(conditions: list[Condition], path: Iterable[Floats], patience: int) -> Floats:
    """Refit each new pattern without a penalty, and keep the best by the extended BIC. The path
    grows denser, so it is left once that many patterns in a row have been worse."""
    moments = stacked(conditions)
    costs = state_costs(moments, conditions[0].rules.sparsity)
    best, highest, seen, worse = np.zeros(moments.gram.shape), -np.inf, set(), 0
    for weights in path:
        pattern = np.packbits([*(weights != 0), weights[0] == weights[-1]]).tobytes()
        if pattern not in seen:
            seen.add(pattern)
            refitted, score = refit(moments, weights, costs)
            best, highest, worse = (
                (refitted, score, 0) if score > highest else (best, highest, worse + 1)
            )
        if worse == patience:
            break
    return best
