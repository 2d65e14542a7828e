"""One fit: the search, inside the safe procedure, as edge records."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.sem.condition import Condition, pooled, stacked
from genewire.methods.sem.design import Shuffled, in_reverse
from genewire.methods.sem.joint import score, search_jointly, state_costs
from genewire.methods.sem.options import SemOptions
from genewire.methods.sem.records import CHAIN_EDGE, SEM_EDGE
from genewire.methods.sem.safe import cleaned, tested
from genewire.methods.sem.skeleton import skeleton
from genewire.methods.sem.study import Study
from genewire.resample.edges import Edges


class Estimate(NamedTuple):
    weights: Floats
    """B, for each condition."""
    differs: Bools | Floats | None = None
    """Whether, or how probably, the weights differ. By default, wherever they are unequal."""
    posterior: dict[str, Any] | None = None
    """A sampler's further fields of `CHAIN_EDGE`, each for every target and source."""


Search = Callable[[list[Condition], Any, np.random.Generator], Estimate]


def search_stepwise(
    conditions: list[Condition], options: SemOptions, rng: np.random.Generator
) -> Estimate:
    separate, rules = np.array([c.stepwise for c in conditions]), conditions[0].rules
    if len(conditions) == 1:
        return Estimate(separate)
    moments = stacked(conditions)
    costs = state_costs(moments, rules.sparsity)
    starts = [separate]
    if len(conditions[0].markers) == 1:
        # Without genotypes, separate fits take arbitrary directions, which pass for differences.
        starts.append(np.array([pooled(conditions).stepwise] * 2))
    found = [search_jointly(moments, start, costs, rules.max_parents) for start in starts]
    return Estimate(found[0] if len(found) == 1 else max(found, key=partial(score, moments, costs)))


class SemFitter:
    def __init__(self, data: Prepared, options: SemOptions, search: Search, *, joint: bool) -> None:
        self._data, self._options, self._search = data, options, search
        self._study = Study(data, options, joint=joint)
        self._order = slice(None, None, -1 if joint and in_reverse(data) else 1)

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        raw, directed = self._study.conditions(weights), self._data.dosages is not None
        # Without genotypes no edge can be confirmed, so the network itself would pass for factors.
        safe, scales = self._options.safe and directed, self._study.scales
        clean = [cleaned(condition) for condition in raw] if safe else raw
        found, differs, posterior = self._search(clean, self._options, rng)
        differs = found[0] != found[-1] if differs is None else differs
        confirmed = np.asarray(found.any(axis=0))
        if not directed:
            found, differs = skeleton(clean, found, differs)
            confirmed, scales = np.asarray(found.any(axis=0)), np.ones_like(scales)
            if posterior:
                likelier = posterior["support"] >= posterior["support"].T
                posterior = {name: np.where(likelier, v, v.T) for name, v in posterior.items()}
        elif safe:
            confirmed, apart = tested(raw, found)
            differs = differs * apart
        listed = confirmed if isinstance(self._data, Shuffled) else found.any(axis=0)
        targets, sources = pairs = np.nonzero(listed)
        edges = np.zeros(targets.size, CHAIN_EDGE if posterior else SEM_EDGE)
        edges["source"], edges["target"] = sources, targets
        edges["directed"] = edges["ordered"] = directed
        in_units = found[self._order, targets, sources] * scales[targets] / scales[sources]
        edges["weight_1"], edges["weight_2"] = in_units[[0, -1]]
        edges["weight"] = in_units.sum(axis=0) / np.maximum(np.count_nonzero(in_units, axis=0), 1)
        edges["confirmed"], edges["change"], edges["support"] = confirmed[pairs], differs[pairs], 1
        for name, values in (posterior or {}).items():
            edges[name] = values[pairs]
        return edges


class NullFitter:
    """Fits two shuffles: one for the chance of edges, and one for that of changes."""

    def __init__(self, edges: SemFitter, changes: SemFitter) -> None:
        self._edges, self._changes = edges, changes

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        changes = self._changes.fit(weights, rng)
        changes["relabelled"] = True
        return np.concatenate([self._edges.fit(weights, rng), changes[changes["change"] > 0]])
