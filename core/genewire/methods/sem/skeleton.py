"""Without genotypes: links with no direction."""

import numpy as np

from genewire.arrays import Bools, Floats
from genewire.methods.sem.condition import Condition
from genewire.methods.sem.safe import CONFIRMING_Z


def skeleton(
    conditions: list[Condition], weights: Floats, differs: Bools | Floats
) -> tuple[Floats, Floats]:
    """Each linked pair once, with its correlation given the other regulators of both genes.

    A weight depends on the direction that the search happened to take, so a difference counts
    only if these correlations differ too.
    """
    parents = np.asarray(weights.any(axis=0))
    correlations, apart = np.zeros(weights.shape), np.zeros(parents.shape)
    for one, other in np.argwhere(np.tril(parents | parents.T)):
        given = parents[one] | parents[other]
        given[[one, other]] = False
        genes = np.r_[one, other, np.flatnonzero(given)]
        inverse = np.linalg.inv([c.moments.gram[0][np.ix_(genes, genes)] for c in conditions])
        partial = -inverse[:, 0, 1] / np.sqrt(inverse[:, 0, 0] * inverse[:, 1, 1])
        correlations[:, one, other] = partial
        error = np.sqrt(sum(1 / max(c.freedom - genes.size, 1) for c in conditions))
        if np.ptp(np.arctanh(partial)) >= CONFIRMING_Z * error:
            apart[one, other] = max(differs[one, other], differs[other, one])
    return correlations, apart
