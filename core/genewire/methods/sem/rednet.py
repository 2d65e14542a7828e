"""ReDNet: predict each gene from markers, then find common and differential effects by lasso."""

import numpy as np

from genewire.arrays import Floats
from genewire.methods.sem.algebra import Model
from genewire.methods.sem.blocks import Blocks, as_entries, blocks_of, ridge
from genewire.methods.sem.condition import Condition
from genewire.methods.sem.descent import SPLIT, Penalties, descend
from genewire.methods.sem.fitter import Estimate
from genewire.methods.sem.options import ScreenedOptions
from genewire.methods.sem.penalised import adaptive

_RIDGES = np.geomspace(1e-4, 10, 16)
_LEVELS = np.geomspace(1000, 0.3, 20)
_MOST_MARKERS = 100


def search_rednet(
    conditions: list[Condition], options: ScreenedOptions, rng: np.random.Generator
) -> Estimate:
    blocks = blocks_of(conditions, options.candidates or 1)
    second = blocks._replace(scatter=np.array([_second_stage(c, blocks) for c in conditions]))
    start, total = ridge(second, blocks), blocks.samples.sum()
    common, differential = (adaptive(blocks, (start[0] + s * start[1]) / 2) for s in (1, -1))
    noise = second.residuals(start).sum(axis=0) / total
    best, lowest = 0 * start, np.full(len(noise), np.inf)
    model, entries = Model.of(np.zeros((2, 1, 1))), np.ascontiguousarray(as_entries(best))
    cost = conditions[0].rules.sparsity * np.log(total)
    for level in _LEVELS:
        descend(
            second, Penalties(level * common, level * differential, noise), SPLIT, model, entries
        )
        weights = -entries[..., 1:]
        terms = (weights[0] != weights[1]).sum(axis=1) + (weights[0] != -weights[1]).sum(axis=1)
        bic = total * np.log(second.residuals(weights).sum(axis=0)) + cost * terms
        best[:, bic < lowest], lowest = weights[:, bic < lowest], np.minimum(bic, lowest)
    return Estimate(blocks.dense(best))


def _second_stage(condition: Condition, blocks: Blocks) -> Floats:
    """The scatter of each gene with its candidates' predictions, its own markers projected out."""
    predicted, basis = _predicted(condition), condition.own_basis[0]
    scatter = []
    for gene, members in enumerate(blocks.members):
        rows = np.vstack([condition.expression[gene], predicted[members[1:]]])
        rows -= rows @ basis[gene].T @ basis[gene]
        scatter.append(rows @ rows.T + 1e-6 * np.eye(len(rows)))
    return np.array(scatter)


def _predicted(condition: Condition) -> Floats:
    """Ridge regression on the most correlated markers, tuned by generalised cross-validation."""
    markers, expression, n = condition.markers[:-1], condition.expression, condition.freedom
    if not len(markers):
        return expression
    spread, cross = markers @ markers.T, expression @ markers.T
    merit = cross**2 / (spread.diagonal() + 1e-9)
    screened = np.argsort(-merit, axis=1, kind="stable")[:, : int(min(n / 2, _MOST_MARKERS))]
    predicted, chosen = np.zeros_like(expression), None
    for gene, wanted in enumerate(np.sort(screened)):
        if chosen is None or (wanted != chosen).any():
            chosen = wanted
            sizes, axes = np.linalg.eigh(spread[np.ix_(chosen, chosen)])
        along, shrunk = cross[gene, chosen] @ axes, 1 / (sizes + n * _RIDGES[:, None])
        left = expression[gene] @ expression[gene] - (shrunk * (2 - sizes * shrunk)) @ along**2
        best = np.argmin(left / (n - shrunk @ sizes) ** 2)
        predicted[gene] = axes @ (along * shrunk[best]) @ markers[chosen]
    return predicted
