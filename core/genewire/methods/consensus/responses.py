"""How each gene responds when another is knocked out, knocked down or raised."""

import numpy as np
from numpy.typing import NDArray

from genewire.arrays import Bools, Floats, Ints
from genewire.data.prepared import Prepared
from genewire.data.timeline import timeline_of
from genewire.methods.consensus.pairs import Pairs, saturating
from genewire.resample.edges import Edges

# Samples of one treatment share more than the treatment, however many there are.
_SHARED_VARIANCE = 0.05
_MOVED, _ENOUGH_REPLICATES, _FEWEST_OTHERS = 2.0, 3, 8
_HALF_SUPPORT = 3.5
_CLEAR_LINK, _EXPLAINED = 0.3, 0.7


class Responses:
    """Standard scores, in a row for each gene that was acted on, and a last row for the rest."""

    def __init__(self, data: Prepared) -> None:
        n_genes = len(data.genes)
        acted = np.zeros(data.values.shape, np.bool_)
        acted[tuple(np.array(data.perturbed).T)] = True
        departures = _departures(data, acted)
        conditions = np.array(data.samples.get("condition") or [""] * len(acted.T), np.str_)
        self.row, scores = np.full(n_genes, -1), list[Floats]()
        for gene in np.flatnonzero(acted.any(axis=1)):
            samples = np.flatnonzero(acted[gene])
            doses = _doses(departures[gene, samples], conditions[samples])
            if doses.any():
                error = np.sqrt(doses @ doses + _SHARED_VARIANCE * np.abs(doses).sum() ** 2)
                self.row[gene] = len(scores)
                scores.append(
                    np.where(acted[:, samples], 0, departures[:, samples]) @ doses / error
                )
        self.whole = np.array([*scores, np.zeros(n_genes)])

    def resampled(self, rng: np.random.Generator) -> Floats:
        """A resample of the samples would lack a third of the single knockouts. So each score is
        drawn anew with its standard error, which is 1."""
        return self.whole + rng.standard_normal(self.whole.shape)

    def odds(self, scores: Floats, sources: Ints, targets: Ints) -> Floats:
        """The factor by which a response raises the odds of an edge. It grows slowly, since the
        targets of targets respond too, and it is about 1 on average for unrelated genes."""
        rows = self.row[sources]
        factors = (0.3 + np.square(np.square(scores[rows, targets] / 1.5))) / 0.9
        return np.where(rows >= 0, factors, 1.0)

    def best_sources(self, size: int) -> Ints:
        genes = np.flatnonzero(self.row >= 0)
        return np.asarray(genes[np.argsort(-np.abs(self.whole[:-1].T), kind="stable")[:, :size]])

    def signed(self, edges: Edges) -> Floats:
        """The edges' weights, with the sign of the response where that is clear."""
        scores = self.whole[self.row[edges["source"]], edges["target"]]
        clear = np.abs(scores) > _HALF_SUPPORT
        return np.where(clear, np.copysign(edges["weight"], scores), edges["weight"])

    def vote(self, scores: Floats, pairs: Pairs, others: Floats) -> Floats:
        """The responses, less those that a responding regulator of the target explains."""
        support = saturating(scores, _HALF_SUPPORT)
        support[-1] = 0
        clear = others > _CLEAR_LINK
        order = np.argsort(pairs.targets[clear], kind="stable")
        through, targets = pairs.sources[clear][order], pairs.targets[clear][order]
        genes, starts = np.unique(targets, return_index=True)
        paths = np.minimum(support[:, through], others[clear][order])
        paths[self.row[through], np.arange(through.size)] = 0
        if genes.size:
            support[:, genes] *= 1 - _EXPLAINED * np.maximum.reduceat(paths, starts, axis=1)
        return support[self.row[pairs.sources], pairs.targets]


def _departures(data: Prepared, acted: Bools) -> Floats:
    """Each value against the gene's usual level and spread, among samples of its kind: those with
    a time, or those with none."""
    timeline, departures = timeline_of(data), np.zeros(acted.shape)
    timed = np.zeros(acted.shape[1], np.bool_) if timeline is None else timeline.point >= 0
    for kind in (timed, ~timed):
        if not acted[:, kind].any():
            continue
        peers = kind if kind.sum() >= _FEWEST_OTHERS else np.ones_like(kind)
        free = ~acted[:, peers] | acted[:, peers].all(axis=1, keepdims=True)
        usual = np.where(free, data.values[:, peers], np.nan)
        middle = np.nanmedian(usual, axis=1, keepdims=True)
        spread = np.sqrt(np.nanmean((usual - middle) ** 2, axis=1, keepdims=True))
        # A gene that is steady unless acted on has a spread all the same.
        spread = np.maximum(spread, 0.05 * data.values.std(axis=1, keepdims=True) + 1e-300)
        scores, size = (data.values[:, kind] - middle) / spread, peers.sum()
        # A response widens the spread that it is measured by. The likelihood ratio undoes that.
        freed = np.sqrt(-(size - 1) * np.log1p(-np.minimum(scores**2 / size, 0.99)))
        departures[:, kind] = np.where(acted[:, kind], scores, np.copysign(freed, scores))
    if data.filled is not None:
        departures[data.filled] = 0
    return departures


def _doses(own: Floats, conditions: NDArray[np.str_]) -> Floats:
    """How far each treatment moved its gene. Without that or replicates, it shows nothing."""
    _, group, counts = np.unique(conditions, return_inverse=True, return_counts=True)
    moved = np.bincount(group, own) / counts
    # An inhibitor or a frameshift takes a gene's effect away, and leaves its level alone.
    unseen = np.where(counts >= _ENOUGH_REPLICATES, -1.0, 0.0)
    visible = np.abs(moved) >= _MOVED * np.sqrt(1 / counts + _SHARED_VARIANCE)
    return np.asarray(np.where(visible, moved, unseen)[group])
