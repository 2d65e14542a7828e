"""Hidden factors that drive many genes, by EM on a linear state-space model."""

from dataclasses import replace

import numpy as np

from genewire.arrays import Floats
from genewire.methods.bayes.fitter import standardised
from genewire.methods.dynamic.kalman import smooth
from genewire.methods.dynamic.regression import Parents
from genewire.methods.dynamic.state import State

MOST_FACTORS = 4
_ROUNDS = 6
_LEAST_TARGETS = 3
_LEAST_GAIN = 10.0
_CLOSELY = 0.6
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
    grown = State(
        state.regression.with_factors(len(state.factors) + 1),
        state.columns,
        np.vstack([state.factors, factor * np.sign((shared @ factor).sum() or 1)]),
        np.r_[state.doubt, 0],
        np.r_[state.persistence, 0.5],
        np.r_[state.divergence, 0],
        known,
    ).refitted(shortlist=True)
    for done in range(_ROUNDS):
        hopeless = done > 1 and grown.evidence < state.evidence
        if sceptical and (hopeless or np.count_nonzero(grown.loadings[-1]) < _LEAST_TARGETS):
            return None
        grown = _smoothed(grown).refitted()
    if sceptical and (grown.evidence < state.evidence + _LEAST_GAIN or _follows_a_gene(grown)):
        return None
    return grown


def _follows_a_gene(state: State) -> bool:
    """Whether the newest factor trails a measured gene closely, as that gene's protein would. It
    would only take the gene's links from it. A factor's targets trail the factor."""
    n_genes, factor = state.regression.n_genes, standardised(state.factors[-1:])[0]
    likeness = np.abs(standardised(state.variables[: 2 * n_genes]) @ factor) / factor.size
    now, before = likeness[:n_genes], likeness[n_genes:]
    return bool(((before > now) & (before > _CLOSELY)).any())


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
