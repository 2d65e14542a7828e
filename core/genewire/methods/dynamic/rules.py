"""A two-level dynamic network as Boolean rules."""

import itertools
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genewire.arrays import Ints
from genewire.methods.bayes.quantize import quantize
from genewire.methods.bayes.smoothing import smoothed
from genewire.methods.dynamic.checks import checked_timeline
from genewire.network.links import DIGITS
from genewire.resample.chance import MIN_CONFIDENCE

if TYPE_CHECKING:
    from genewire.network.network import Network

_MOST_INPUTS = 4
Term = tuple[int | None, ...]
"""For each input: 1, 0, or None if it does not matter."""


def has_two_levels(network: "Network") -> bool:
    options, values = network.record.options, network.data.values
    if options.get("quantize") == "none":
        extreme = (values == values.min(axis=1)[:, None]) | (values == values.max(axis=1)[:, None])
        return bool(extreme.all())
    return bool(options.get("quantize")) and options["levels"] == 2


def rule_table(network: "Network", min_confidence: float | None = None) -> pd.DataFrame:
    """Each gene's likeliest rule over its lagged regulators, and the share of steps obeying it."""
    options, data = network.record.options, smoothed(network.data, network.record.options["smooth"])
    timeline = checked_timeline(data, options["lag"])
    points = timeline.at_points(data.values)
    if options["quantize"] == "none":
        on = points > (data.values.min(axis=1) + data.values.max(axis=1))[:, None] / 2
    else:
        on = quantize(replace(data, values=points), options["quantize"], 2).levels.T > 0
    arrival, links = timeline.arrivals(options["lag"]), network.links
    shown = links.loc[network.shown(min_confidence).index]
    own = network.numbered("self")
    inputs = {gene: [(gene, 1)] for gene in own["gene"][~(own["confidence"] < MIN_CONFIDENCE)]}
    for source, target, lag in (
        shown[shown["lag"] > 0][["source", "target", "lag"]].to_numpy().tolist()
    ):
        inputs.setdefault(target, []).append((source, lag))
    rows = []
    for gene, parents in sorted(inputs.items()):
        parents = parents[:_MOST_INPUTS]
        case = sum(on[source, arrival - lag] * 2**bit for bit, (source, lag) in enumerate(parents))
        counts = np.bincount(2 * case + on[gene, arrival], minlength=2 ** (len(parents) + 1))
        names = [data.labels[source] + f"[t-{lag}]" * (lag > 1) for source, lag in parents]
        agreement = counts.reshape(-1, 2).max(axis=1).sum() / arrival.size
        rows.append((gene, simplest_rule(counts.reshape(-1, 2), names), round(agreement, DIGITS)))
    return pd.DataFrame(rows, columns=["gene", "rule", "agreement"]).astype({"gene": int})


def simplest_rule(counts: Ints, names: list[str]) -> str:
    """A short OR of ANDs for `counts` (cases, off and on). Unseen and tied cases go either way."""

    def cases(term: Term) -> set[int]:
        choices = [
            (0, 2**bit) if value is None else (value * 2**bit,) for bit, value in enumerate(term)
        ]
        return set(map(sum, itertools.product(*choices)))

    wanted = set(np.flatnonzero(counts[:, 1] > counts[:, 0]).tolist())
    barred = set(np.flatnonzero(counts[:, 1] < counts[:, 0]).tolist())
    terms = {term: cases(term) for term in itertools.product((None, 1, 0), repeat=len(names))}
    possible, clauses = [term for term in terms if not terms[term] & barred], []
    while wanted:
        best = max(possible, key=lambda term: (len(terms[term] & wanted), len(terms[term])))
        wanted -= terms[best]
        literals = zip(names, best, strict=True)
        clauses.append([("" if on else "NOT ") + name for name, on in literals if on is not None])
    if len(clauses) < 2:
        return (" AND ".join(clauses[0]) or "ON") if clauses else "OFF"
    return " OR ".join(f"({' AND '.join(own)})" if len(own) > 1 else own[0] for own in clauses)
