"""How well a network agrees with a known one."""

import numpy as np
from pydantic import BaseModel

from genewire.arrays import Bools, Floats, Ints
from genewire.errors import DataError, some
from genewire.network.links import DECIDED
from genewire.network.network import Network
from genewire.resample.tally import pair_keys

_CURVE_POINTS = 500


class Ranking(BaseModel):
    aupr: float
    """Average precision. Pairs that the table lacks come last, tied."""
    random: float
    """The AUPR of a random ranking."""
    curve: list[tuple[float, float]]
    """Points of (recall, precision)."""


class Accuracy(BaseModel):
    known: int
    """Links of the known network between analysed genes."""
    shown: int
    true: int
    """Of the links shown, those in the known network, whichever way they point."""
    precision: float | None
    recall: float
    rightly_directed: int
    wrongly_directed: int
    links: Ranking
    """Unordered pairs, ranked by confidence."""
    edges: Ranking
    """Ordered pairs, ranked by confidence times direction."""
    unmatched: list[str]


def score_network(
    network: Network, truth: list[tuple[str, str]], min_confidence: float | None
) -> Accuracy:
    data, links = network.data, network.links
    n_genes = len(data.genes)
    rows = {name: data.index.rows(name) for edge in truth for name in edge}
    known = {
        (a, b) for source, target in truth for a in rows[source] for b in rows[target] if a != b
    }
    if not known:
        raise DataError(
            f"No edge of the known network joins two analysed genes. It names {some(rows, 3)}; the "
            f"network has {some(data.genes, 3)}. Use the same identifiers."
        )
    keys = np.array([a * n_genes + b for a, b in known])
    sources, targets = links["source"].to_numpy(np.int64), links["target"].to_numpy(np.int64)
    forward, backward = (
        np.isin(sources * n_genes + targets, keys),
        np.isin(targets * n_genes + sources, keys),
    )
    strength = links["confidence"].fillna(links["weight"].abs()).to_numpy()
    direction = links["direction"].to_numpy()
    evidence = np.r_[strength * direction, strength * (1 - direction)]
    if resamples := network.record.plan.resamples:
        # Counted in half resamples, so that the table's rounding splits no tie.
        evidence = np.rint(2 * resamples * evidence)
    shown = np.isin(links.index, network.shown(min_confidence).index)
    # A pair of genes can have several rows, one for each lag and direction. Its best one counts.
    pairs, ordered = (
        pair_keys(sources, targets),
        np.r_[sources * n_genes + targets, targets * n_genes + sources],
    )
    best, best_ordered = _best_of_each(pairs, strength), _best_of_each(ordered, evidence)
    n_links, n_shown = len({frozenset(edge) for edge in known}), np.unique(pairs[shown]).size
    true, decided = (
        np.unique(pairs[shown & (forward | backward)]).size,
        shown & (direction >= DECIDED),
    )
    n_pairs = n_genes * (n_genes - 1)
    return Accuracy(
        known=n_links,
        shown=n_shown,
        true=true,
        precision=true / n_shown if n_shown else None,
        recall=true / n_links,
        rightly_directed=np.unique(ordered[: shown.size][decided & forward]).size,
        wrongly_directed=np.unique(pairs[decided & backward & ~forward]).size,
        links=rank(strength[best], (forward | backward)[best], n_links, n_pairs // 2),
        edges=rank(
            evidence[best_ordered],
            np.r_[forward, backward][best_ordered],
            len(known),
            n_pairs,
        ),
        unmatched=sorted(name for name, found in rows.items() if not found),
    )


def _best_of_each(keys: Ints, evidence: Floats) -> Ints:
    order = np.argsort(-evidence, kind="stable")
    return order[np.unique(keys[order], return_index=True)[1]]


def rank(evidence: Floats, is_true: Bools, n_true: int, n_pairs: int) -> Ranking:
    """The precision-recall curve, with a step for each distinct level of evidence."""
    order = np.argsort(-evidence, kind="stable")[: (evidence > 0).sum()]
    ends = np.flatnonzero(np.diff(evidence[order], append=0))
    found = np.append(np.cumsum(is_true[order])[ends], n_true)
    recall, precision = found / n_true, found / np.append(ends + 1, n_pairs)
    kept = np.unique(np.linspace(0, recall.size - 1, _CURVE_POINTS).astype(int))
    return Ranking(
        aupr=float(np.diff(recall, prepend=0) @ precision),
        random=n_true / n_pairs,
        curve=np.column_stack([recall, precision])[kept].round(6).tolist(),
    )
