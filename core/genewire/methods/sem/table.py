"""The edge table, from every fit's records."""

import numpy as np
import pandas as pd

from genewire.arrays import Bools, Floats, Ints
from genewire.network.links import DIGITS
from genewire.resample.chance import chance_of
from genewire.resample.edges import Edges
from genewire.resample.plan import Plan
from genewire.resample.tally import by_data

# Posterior probabilities are counted in steps of this fraction.
_STEPS = 200


def edge_table(fits: Edges, plan: Plan, *, joint: bool, confirmed: bool = True) -> pd.DataFrame:
    """Best first. One fit has no confidence, so it lists the `confirmed` edges or the others."""
    real = by_data(fits, plan)[0]
    sampled = "called" in (fits.dtype.names or ())
    if not plan.resamples:
        real = real[(real["confirmed"] == confirmed) & (real["called"] if sampled else True)]
    keys, first, edge = np.unique(_keys(real), return_index=True, return_inverse=True)

    def total(values: Floats | Bools) -> Floats:
        return np.bincount(edge, values, keys.size).astype(np.float64)

    support = real["support"].astype(np.float64)
    confidence = total(support * real["confirmed"]) / plan.real_fits
    # Weights are averaged over the fits that confirm the edge, if any does.
    counted = support * (real["confirmed"] | (confidence == 0)[edge])
    means = {
        name: total(counted * real[name]) / total(counted)
        for name in ("weight", "weight_1", "weight_2")
    }
    table = pd.DataFrame(
        {
            "source": real["source"][first].astype(np.int32),
            "target": real["target"][first].astype(np.int32),
            "confidence": confidence if plan.resamples else np.nan,
            "direction": np.where(real["directed"][first], 1.0, 0.5),
            "weight": means.pop("weight"),
            "chance": _chance(confidence, shuffled_shares(fits, plan), plan, sampled=sampled),
        }
    )
    if joint:
        change = total(real["change"]) / plan.real_fits
        if sampled and not plan.resamples:
            change = total(real["change_called"] & (real["change"] > 0))
        by_chance = shuffled_shares(fits, plan, changes=True)
        table = table.assign(
            **means, change=change, change_chance=_chance(change, by_chance, plan, sampled=sampled)
        )
    if plan.resamples:
        table["unconfirmed"] = total(support * ~real["confirmed"]) / plan.resamples
    if sampled:
        table["rhat"] = _rhat(real, edge, keys.size)
    table = table.round(DIGITS)
    order = [-table["weight"].abs()]
    if plan.resamples:
        order += [-table["unconfirmed"], -table["confidence"]]
    return table.iloc[np.lexsort(order)].reset_index(drop=True)


def shuffled_shares(fits: Edges, plan: Plan, *, changes: bool = False) -> Floats:
    """The confidence of every edge of every shuffle, or the `change` of every edge."""
    shares = [np.empty(0)]
    for shuffle in by_data(fits, plan)[1:]:
        edges = shuffle[shuffle["relabelled"] == changes]
        edge = np.unique(_keys(edges), return_inverse=True)[1]
        found = np.bincount(edge, edges["change" if changes else "support"])
        shares.append(found / plan.shuffle_resamples)
    return np.concatenate(shares)


def _keys(edges: Edges) -> Ints:
    return edges["source"].astype(np.int64) << 16 | edges["target"]


def _chance(real: Floats, shuffled: Floats, plan: Plan, *, sampled: bool) -> Floats:
    if sampled:
        plan = plan.model_copy(update={"resamples": _STEPS, "shuffle_resamples": _STEPS})
    counts = (real * plan.resamples + 1e-6).astype(np.int64)
    by_chance = (shuffled * plan.shuffle_resamples + 1e-6).astype(np.int64)
    return np.where((counts == 0) & (plan.shuffles > 0), 1.0, chance_of(counts, by_chance, plan))


def _rhat(edges: Edges, edge: Ints, n_edges: int) -> Floats:
    """Split R-hat over the halves of the chains that list each edge."""
    chains = np.bincount(edge, minlength=n_edges)
    halves = np.array([edges["early"], edges["late"]], np.float64)
    mean = np.bincount(edge, halves.mean(axis=0), n_edges) / chains
    between = np.bincount(edge, ((halves - mean[edge]) ** 2).sum(axis=0), n_edges) / (
        2 * chains - 1
    )
    within = np.bincount(edge, edges["variance"], n_edges) / chains
    return np.sqrt(1 + between / np.maximum(within, 1e-30))
