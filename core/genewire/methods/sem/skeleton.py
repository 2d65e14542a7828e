"""Without genotypes: links with no direction."""

import numpy as np

from genewire.arrays import Bools, Floats
from genewire.methods.sem.condition import Condition
from genewire.methods.sem.safe import CONFIRMING_Z


def skeleton(
    conditions: list[Condition], weights: Floats, differs: Bools | Floats
) -> tuple[Floats, Floats]:
    """Each linked pair once, with its correlation given the other regulators of both genes.

    A wrong direction costs the search further edges and differences. So a link must also hold
    given all neighbours of either gene, and a difference must show in the correlations.
    """
    parents = np.asarray(weights.any(axis=0))
    linked = parents | parents.T
    correlations, apart = np.zeros(weights.shape), np.zeros(parents.shape)
    for one, other in np.argwhere(np.tril(linked)):
        sides = [_partial(conditions, one, other, linked[gene]) for gene in (one, other)]
        if any((np.abs(z) < CONFIRMING_Z * errors).all() for z, errors in sides):
            continue
        own = _partial(conditions, one, other, parents[one] | parents[other])
        correlations[:, one, other] = np.tanh(own[0])
        if all(np.ptp(z) >= CONFIRMING_Z * np.linalg.norm(errors) for z, errors in (own, *sides)):
            apart[one, other] = max(differs[one, other], differs[other, one])
    return correlations, apart


def _partial(
    conditions: list[Condition], one: int, other: int, given: Bools
) -> tuple[Floats, Floats]:
    """Fisher's z of the partial correlation in each condition, and its standard error."""
    genes = np.r_[one, other, np.setdiff1d(np.flatnonzero(given), [one, other])]
    inverse = np.linalg.inv([c.moments.gram[0][np.ix_(genes, genes)] for c in conditions])
    partial = -inverse[:, 0, 1] / np.sqrt(inverse[:, 0, 0] * inverse[:, 1, 1])
    freedom = np.array([max(condition.freedom - len(genes), 1) for condition in conditions])
    return np.arctanh(np.clip(partial, -0.999999, 0.999999)), freedom**-0.5
