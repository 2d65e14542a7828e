"""Each gene with its candidate regulators: the small problems that penalties and priors work on."""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.methods.sem.condition import Condition

_RIDGE = 0.001


class Blocks(NamedTuple):
    members: Ints
    """For each gene: itself, then its candidates."""
    open: Floats
    """1 where a member may be a source, and else 0."""
    scatter: Floats
    """S_i of the members, for each condition and gene."""
    samples: Floats

    def dense(self, weights: Floats) -> Floats:
        """From a value for each gene and candidate to one for each target and source."""
        matrix = np.zeros((*weights.shape[:-1], len(self.members)))
        matrix[..., np.arange(len(self.members))[:, None], self.members[:, 1:]] = weights
        return matrix

    def local(self, matrix: Floats) -> Floats:
        return matrix[..., np.arange(len(self.members))[:, None], self.members[:, 1:]]

    def residuals(self, weights: Floats) -> Floats:
        """R_i, for each condition and gene."""
        entries = as_entries(weights)
        return np.vecdot(entries, (self.scatter @ entries[..., None])[..., 0])


def as_entries(weights: Floats) -> Floats:
    """From the candidates' entries of B to the members' entries of A."""
    return np.concatenate([np.ones((*weights.shape[:-1], 1)), -weights], axis=-1)


def blocks_of(conditions: list[Condition], n_candidates: int) -> Blocks:
    members, allowed = _members(conditions, n_candidates), conditions[0].rules.allowed
    scatter = np.array([_scatter(condition, members) for condition in conditions])
    samples = np.array([condition.freedom for condition in conditions])
    return Blocks(members, allowed[members].astype(np.float64), scatter, samples)


def _members(conditions: list[Condition], n_candidates: int) -> Ints:
    """A gene's stepwise parents and children, then the genes that best explain what is left."""
    n_genes = len(conditions[0].expression)
    merit = np.zeros((n_genes, n_genes))
    for condition in conditions if n_candidates < n_genes - 1 else []:
        weights = condition.stepwise
        overlap = condition.residuals(weights) @ condition.expression.T
        merit += overlap**2 / condition.moments.variances[0]
        merit += 8 * (weights != 0) + 2 * (weights.T != 0)
    merit[:, ~conditions[0].rules.allowed] = -1
    np.fill_diagonal(merit, np.inf)
    return np.ascontiguousarray(np.argsort(-merit, axis=1, kind="stable")[:, : n_candidates + 1])


def _scatter(condition: Condition, members: Ints) -> Floats:
    gram = condition.moments.gram[0]
    return gram[members[:, :, None], members[:, None]] - _explained(condition, members)


def _explained(condition: Condition, members: Ints) -> Floats:
    own = np.take_along_axis(condition.moments.explained[0], members[:, None], axis=2)
    return own.mT @ own


def projected(conditions: list[Condition], blocks: Blocks) -> Blocks:
    """The same blocks from the genes' genetic parts, which carry no other gene's noise."""
    pairs = zip(conditions, blocks.scatter, strict=True)
    return blocks._replace(scatter=np.array([_projected(c, s, blocks.members) for c, s in pairs]))


def _projected(condition: Condition, scatter: Floats, members: Ints) -> Floats:
    """On all markers if the samples allow it, and else on the best marker of each member."""
    markers, own = condition.markers, condition.rules.own
    if len(markers) == 1:
        return scatter
    spread = markers @ markers.T + 1e-6 * np.eye(len(markers))
    cross = markers @ condition.expression.T
    if len(markers) < condition.freedom / 2:
        gram = (cross.T @ np.linalg.solve(spread, cross))[members[:, :, None], members[:, None]]
    else:
        used = np.hstack([own, own[members[:, 1 : int(condition.freedom / 1.5)], 0]])
        block = spread[used[:, :, None], used[:, None]] + 1e-6 * np.eye(used.shape[1])
        local = cross[used[:, :, None], members[:, None]]
        gram = local.mT @ np.linalg.solve(block, local)
    return gram - _explained(condition, members) + 1e-7 * scatter


def ridge(genetic: Blocks, blocks: Blocks) -> Floats:
    """The start B0: each gene regressed on its candidates' genetic parts."""
    is_open, size = blocks.open[:, 1:], blocks.open.shape[1] - 1
    system = genetic.scatter[..., 1:, 1:] * is_open[:, :, None] * is_open[:, None]
    system += (_RIDGE * blocks.scatter[..., 1:, 1:] + 1e-9) * np.eye(size)
    targets = (genetic.scatter[..., 1:, 0] * is_open)[..., None]
    return np.asarray(np.linalg.solve(system, targets)[..., 0], np.float64)
