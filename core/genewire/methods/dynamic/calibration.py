"""Setting the cost of a lagged link from the data."""

import numpy as np

from genewire.methods.dynamic.state import State
from genewire.resample.spectra import turned

_STEP = 1.15
_MOST_STEPS = 15


def calibrated(state: State) -> State:
    """Raise the cost until unrelated regulators, as smooth as the real ones, win few links.

    The usual cost assumes that what a gene's past leaves over is plain noise. If it oscillates, or
    lies mostly in one series, chance likenesses are far stronger.
    """
    regression, rng = state.regression, np.random.default_rng(0)
    rows, equations = regression.is_regulator, regression.equations
    real = state.variables[rows]
    real -= real.mean(axis=1, keepdims=True)
    tolerated, trials = np.sqrt(regression.n_genes) / 3, min(4, -(-200 // regression.n_genes))
    unrelated = [state.variables.copy() for _ in range(trials)]
    for variables in unrelated:
        variables[rows] = turned(real, equations.spans, rng)
    if regression.shortlists:
        unrelated = unrelated[:1]
        regression.shortlist(unrelated[0], state.parents.without(rows))
    for _ in range(_MOST_STEPS):
        weights = equations.weight
        found = [regression.select(variables, state.doubt, weights, rng) for variables in unrelated]
        if np.mean([rows[parents.variables].sum() for parents in found]) <= tolerated:
            break
        regression.sparsity *= _STEP
    return state.refitted(shortlist=True)
