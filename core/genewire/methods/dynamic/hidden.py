"""Hidden factors that drive many genes, by EM on a linear state-space model."""

from dataclasses import replace

import numpy as np

from genewire.arrays import Floats, standardised
from genewire.methods.dynamic.kalman import smooth
from genewire.methods.dynamic.regression import Parents
from genewire.methods.dynamic.state import State

MOST_FACTORS = 4
_ROUNDS_ALONE, _ROUNDS_WITH_LINKS = 5, 4
_PROHIBITIVE = 1e9
_LEAST_TARGETS = 3
_LEAST_GAIN = 10.0
# In log likelihood, for each target and step: a tenth less variance left unexplained.
_CLEAR_GAIN = 0.05
_MOST_PERSISTENCE = 0.98


def with_factors(state: State, wanted: int | None) -> State:
    """Add the `wanted` number of factors, or else each that the data clearly supports."""
    for _ in range(MOST_FACTORS if wanted is None else wanted):
        regression, numbers = state.regression, np.arange(len(state.variables))
        # The false links that a driver causes can absorb most of it, so look without links first.
        links = (numbers >= regression.first_regulator) & (numbers < regression.first_factor)
        tries = (
            _grown(state, known, sceptical=wanted is None)
            for known in (state.parents.without(links), state.parents)
        )
        grown = next(filter(None, tries), None)
        if grown is None:
            break
        state = grown
    return state


def _grown(state: State, known: Parents, *, sceptical: bool) -> State | None:
    """With one more factor, which starts as the most that the `known` parents leave in common."""
    shared = standardised(state.regression.solve(state.variables, known)[1])
    factor: Floats = np.asarray(np.random.default_rng(0).standard_normal(shared.shape[1]))
    for _ in range(30):
        factor = (shared @ factor) @ shared
        factor /= max(factor.std(), 1e-300)
    # A gene's own past has absorbed the factor's slow part, which the levels still hold.
    loadings, responses = shared @ factor, state.variables[: len(shared)]
    loadings *= np.abs(loadings) > np.abs(loadings).max() / 2
    factor = standardised((loadings @ responses)[None])[0] * np.sign(loadings.sum() or 1)
    regression = state.regression.with_factors(len(state.factors) + 1)
    grown = State(
        regression,
        state.columns,
        np.vstack([state.factors, factor]),
        np.r_[state.doubt, 0],
        np.r_[state.persistence, 0.5],
        np.r_[state.divergence, 0],
        known,
    )
    # Links wait until the factor has settled, or they would keep a part of it for good.
    regression.sparsity = _PROHIBITIVE
    grown = grown.refitted(shortlist=True)
    for done in range(_ROUNDS_ALONE + _ROUNDS_WITH_LINKS):
        hopeless = done > _ROUNDS_ALONE + 1 and grown.evidence < state.evidence
        if sceptical and (hopeless or np.count_nonzero(grown.loadings[-1]) < _LEAST_TARGETS):
            return None
        if done == _ROUNDS_ALONE:
            regression.sparsity = state.regression.sparsity
        grown = _smoothed(grown).refitted(shortlist=done == _ROUNDS_ALONE)
    gain = grown.evidence - state.evidence
    return None if sceptical and (gain < _LEAST_GAIN or _mimics_a_hub(state, grown)) else grown


def _mimics_a_hub(before: State, after: State) -> bool:
    """Whether one measured gene explained the newest factor's targets nearly as well. A factor is
    free to be a cleaner copy of any regulator, and would take its links from it."""
    regression, driven = before.regression, after.loadings[-1] != 0
    variables, genes, _ = before.parents
    into = regression.is_regulator[variables] & driven[genes]
    widest = np.bincount(variables[into] % regression.n_genes, minlength=1).max()
    gain = (after.evidence - before.evidence) / (driven.sum() * regression.equations.arrival.size)
    return bool(widest >= max(_LEAST_TARGETS, driven.sum() / 4) and gain < _CLEAR_GAIN)


def _smoothed(state: State) -> State:
    """The E step of each factor in turn."""
    residuals, continues = state.solved[1].copy(), state.regression.equations.continues
    factors, doubt = state.factors.copy(), state.doubt.copy()
    persistence, divergence = state.persistence.copy(), state.divergence.copy()
    for number, loading in enumerate(state.loadings):
        votes = loading / state.noise
        precision = max(votes @ loading, 1e-9)
        seen = factors[number] - factors[number].mean() + votes @ residuals / precision
        mean, variance, carried, divergence[number] = smooth(
            seen, 1 / precision, persistence[number], continues
        )
        residuals -= np.outer(loading, mean - factors[number])
        factors[number], doubt[number] = mean, variance.mean()
        persistence[number] = np.clip(carried, -_MOST_PERSISTENCE, _MOST_PERSISTENCE)
    return replace(
        state, factors=factors, doubt=doubt, persistence=persistence, divergence=divergence
    )
