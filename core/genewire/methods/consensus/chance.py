"""The shuffles that measure chance for a consensus."""

from dataclasses import replace

import numpy as np

from genewire.data.prepared import Prepared
from genewire.data.timeline import timeline_of
from genewire.resample.plan import Plan, ResampleOptions, usual_shuffles
from genewire.resample.series import surrogate

# Twenty shuffles can vouch for a single link.
_MOST_SHUFFLES = 24
_FEW_SAMPLES, _FEW_GENES = 40, 30


def plan_for(data: Prepared, wishes: ResampleOptions, *, lagged: bool) -> Plan:
    """Support is graded, so it settles in fewer resamples than a yes or no does. But fewer round
    chance up, which matters where there are few shuffles, or few samples for many genes."""
    n_genes, n_samples = data.values.shape
    # With lagged members, each shuffle has to find its own hidden factors, which takes long.
    shuffles = min(_MOST_SHUFFLES, usual_shuffles(n_genes * 3 // 2 if lagged else n_genes))
    plan = Plan.make(wishes.with_defaults(shuffles=shuffles), n_genes)
    close = (plan.shuffles <= 12 and not lagged) or (
        n_samples <= _FEW_SAMPLES and n_genes > _FEW_GENES
    )
    most = 40 if plan.shuffles <= 3 else 20 if close else 10
    changes = {"shuffle_resamples": min(plan.shuffle_resamples, most), "shuffled_cost": 1.0}
    return plan.model_copy(update=changes)


def shuffled(data: Prepared, rng: np.random.Generator, *, in_time: bool) -> Prepared:
    data = _as_if_unperturbed(data, rng)
    # The filled values have moved, so there is nothing to estimate anew.
    return replace(surrogate(data, rng) if in_time else data.shuffled(rng), filled=None)


def _as_if_unperturbed(data: Prepared, rng: np.random.Generator) -> Prepared:
    """A knocked-out gene's own value, shuffled into another's sample, would pass for a response."""
    if not data.perturbed:
        return data
    values, timeline, acted = data.values.copy(), timeline_of(data), data.acted_on()
    acted &= timeline.point < 0 if timeline else True
    for gene in np.flatnonzero(acted.any(axis=1) & (acted.mean(axis=1) <= 0.5)):
        values[gene, acted[gene]] = rng.choice(values[gene, ~acted[gene]], acted[gene].sum())
    return replace(data, values=values)
