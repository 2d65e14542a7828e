"""Missing values by stochastic EM."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from genewire.arrays import Bools, Floats
from genewire.methods.dynamic.state import State

_FILLING_ROUNDS = 4


def with_filled(state: State, missing: Bools) -> State:
    """Alternate between drawing the missing values and choosing the network."""
    rng = np.random.default_rng(0)
    for _ in range(_FILLING_ROUNDS):
        state = replace(state, columns=draw_missing(state, missing, rng)).refitted()
    return state


def draw_missing(state: State, missing: Bools, rng: np.random.Generator | None) -> Floats:
    """The E step: missing values given all the rest, earlier and later. With `rng` they are a draw
    and not the mean, which would fit the network better than any measurement does."""
    regression, (coefficients, residuals) = state.regression, state.solved
    equations, n_genes = regression.equations, regression.n_genes
    among = state.parents.variables < regression.first_input
    entries = -coefficients[among], (state.parents.genes[among], state.parents.variables[among])
    effects = csr_array(entries, shape=(n_genes, regression.first_input))
    effects += csr_array((np.ones(n_genes), (np.arange(n_genes),) * 2), shape=effects.shape)
    free = regression.clamps.free[regression.clamps.row]
    precision = free * equations.weight / state.noise[:, None]
    # The model does not explain a series' first points. There, the gene's usual values are a prior.
    prior = np.ones(state.columns.shape[1])
    prior[equations.arrival] = 0.05
    prior = np.broadcast_to(prior, missing.shape)[missing]
    backward, terms = effects.T.tocsr(), [term.T.tocsr() for term in equations.terms]

    def pulled(errors: Floats) -> Floats:
        parts = np.split(backward @ errors, len(terms))
        total: Any = sum(term @ part.T for term, part in zip(terms, parts, strict=True))
        return total.T[missing]

    def curvature(change: Floats) -> Floats:
        columns = np.zeros(missing.shape)
        columns[missing] = change
        return pulled(precision * (effects @ equations.stacked(columns))) + prior * change

    errors, offsets = precision * residuals, prior * state.columns[missing]
    if rng is not None:
        errors += np.sqrt(precision) * rng.standard_normal(errors.shape)
        offsets += np.sqrt(prior) * rng.standard_normal(prior.size)
    square = (prior.size, prior.size)
    scales = np.broadcast_to(state.noise[:, None], missing.shape)[missing]
    change, _ = cg(
        LinearOperator(square, curvature, dtype=float),
        -pulled(errors) - offsets,
        M=LinearOperator(square, lambda values: values * scales, dtype=float),
        rtol=1e-2 if rng else 1e-8,
        maxiter=200,
    )
    columns = state.columns.copy()
    columns[missing] += change
    return columns
