"""How much of the same-time vote goes to correlation.

A sparse model assumes that a few measured regulators explain each gene. In most real data, many
unmeasured influences move whole modules, and such a model then links whichever members happen to
stand in for them. Samples held out of the fit show which case holds.
"""

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.consensus.scores import tamed

_LEAST, _NO_DIRECTION, _MOST = 0.2, 0.7, 0.9
# The weight is greatest once the sparse model's error is this many times the dense one's.
_CLEARLY_WORSE = 1.5
_TARGETS, _MOST_SAMPLES, _FOLDS, _STEPS = 100, 400, 4, 6
_RIDGES = np.array([0.03, 0.2, 1, 5])


def correlation_weight(data: Prepared) -> float:
    n_genes, n_samples = data.values.shape
    if n_samples < 3 * _FOLDS:
        return _LEAST
    values = tamed(data.values[:, _evenly(n_samples, _MOST_SAMPLES)])
    targets, regulates = _evenly(n_genes, _TARGETS), data.may_regulate()
    sparse, dense = np.zeros(_STEPS), np.zeros(_RIDGES.size)
    for fold in range(_FOLDS):
        held = np.arange(values.shape[1]) % _FOLDS == fold
        centred = values - values[:, ~held].mean(axis=1, keepdims=True)
        sparse += sparse_errors(centred, held, targets, regulates)
        dense += ridge_errors(centred, held, targets)
    ratio = sparse.min() / max(dense.min(), 1e-12)
    ratio -= 2 / np.sqrt(targets.size * values.shape[1])  # what luck could account for
    weight = np.interp(ratio, [1, _CLEARLY_WORSE], [_LEAST, _MOST])
    # With few samples, correlation alone cannot tell its best links from chance.
    return round(float(min(weight, np.interp(n_samples, [12, 50], [0.4, _MOST]))), 2)


def trust_in_sparse(weight: float) -> float:
    """How far the sparse members' word on direction counts. Among modules it is no better than a
    coin's."""
    return float(np.interp(weight, [0.25, _NO_DIRECTION], [1, 0]))


def why(weight: float) -> str:
    share = f"Among the first three, correlation has {weight:.0%} of the vote"
    if weight < 2 * _LEAST:
        return f"{share}, since a few regulators predict each gene about as well as all genes do."
    text = f"{share}, since these genes move in broad modules that a few regulators predict poorly."
    if weight >= _NO_DIRECTION:
        text += " Arrows then come only from times, perturbations and listed regulators."
    return text


def _evenly(size: int, most: int) -> Ints:
    return np.linspace(0, size - 1, min(size, most)).round().astype(np.int64)


def sparse_errors(values: Floats, held: Bools, targets: Ints, regulates: Bools) -> Floats:
    """The squared error on the `held` samples, after each step of a forward regression."""
    sources, fitted = np.flatnonzero(regulates), ~held
    unit = values[sources][:, fitted]
    unit /= np.maximum(np.linalg.norm(unit, axis=1, keepdims=True), 1e-12)
    left, errors, axes = values[targets], np.empty(_STEPS), list[Floats]()
    for step in range(_STEPS):
        merit = (left[:, fitted] @ unit.T) ** 2 * (sources != targets[:, None])
        luck = 2 * np.log(sources.size + 1) * (left[:, fitted] ** 2).mean(axis=1)
        axis = values[sources[merit.argmax(axis=1)]] * (merit.max(axis=1) > luck)[:, None]
        for earlier in axes:
            axis -= np.vecdot(axis * fitted, earlier)[:, None] * earlier
        axis /= np.maximum(np.linalg.norm(axis * fitted, axis=1, keepdims=True), 1e-6)
        left -= np.vecdot(left * fitted, axis)[:, None] * axis
        errors[step] = (left[:, held] ** 2).sum()
        axes.append(axis)
    return errors


def ridge_errors(values: Floats, held: Bools, targets: Ints) -> Floats:
    """The same for a ridge regression on all other genes, at each strength of the ridge."""
    fitted, unseen = values[:, ~held], values[:, held]
    sizes, axes = np.linalg.eigh(fitted.T @ fitted)
    loadings, ridges = fitted @ axes, _RIDGES * max(sizes.sum() / min(fitted.shape), 1e-12)
    own, projected = loadings[targets], loadings.T @ unseen
    errors = []
    for ridge in ridges:
        # Dividing by one less the leverage takes each target out of its own predictors.
        shrunk = own / (sizes + ridge)
        missed = (unseen[targets] - shrunk @ projected) / (1 - np.vecdot(shrunk, own))[:, None]
        errors.append((missed**2).sum())
    return np.array(errors)
