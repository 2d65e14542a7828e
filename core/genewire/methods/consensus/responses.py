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
_MOVED, _ENOUGH_REPLICATES, _FEWEST_OF_A_KIND = 2.0, 3, 8
_HALF_SUPPORT, _MUCH_OF_THE_DATA = 3.5, 0.2
_CLEAR_LINK = 0.3


class Responses:
    """Standard scores, in a row for each gene that was acted on, and a last row for the rest."""

    def __init__(self, data: Prepared) -> None:
        n_genes, acted = len(data.genes), data.acted_on()
        kinds = _kinds(data, acted)
        free = ~acted if data.filled is None else ~acted & ~data.filled
        centred = np.zeros(acted.shape)
        for kind in kinds:
            own, counted = data.values[:, kind], free[:, kind]
            sums = (own * counted).sum(axis=1, keepdims=True)
            centred[:, kind] = own - sums / np.maximum(counted.sum(axis=1, keepdims=True), 1)
        usual = centred * free
        squares = usual**2 @ kinds.T
        conditions = np.array(data.samples.get("condition") or [""] * len(acted.T), np.str_)
        self.row, scores = np.full(n_genes, -1), list[Floats]()
        for gene in np.flatnonzero(acted.any(axis=1)):
            samples = np.flatnonzero(acted[gene])
            among = kinds[:, samples].any(axis=1)
            spread = np.sqrt(
                squares[gene, among].sum() / max((kinds[among] & free[gene]).sum() - 1, 1)
            )
            # A gene that is steady unless acted on has a spread all the same.
            spread = max(spread, 0.05 * data.values[gene].std(), 1e-300)
            doses = _doses(centred[gene, samples] / spread, conditions[samples])
            sizes = kinds[among].sum(axis=1)
            contrast = doses @ doses - (kinds[among][:, samples] @ doses) ** 2 @ (1 / sizes)
            if contrast > 1e-6 * (doses @ doses):
                lengths = np.sqrt(contrast * np.maximum(squares[:, among].sum(axis=1), 1e-300))
                self.row[gene] = len(scores)
                scores.append(_scores(usual[:, samples] @ doses / lengths, sizes.sum(), doses))
        self.unseen = np.interp(acted.mean(axis=1), [0, _MUCH_OF_THE_DATA], [1, 0])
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

    def prior(self, scores: Floats, sources: Ints, targets: Ints) -> Floats:
        """The same for a regression. Where a treatment makes up much of the data, that sees the
        response for itself, and counting it twice would put descendants before true targets."""
        return np.asarray(self.odds(scores, sources, targets) ** self.unseen[sources])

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
            support[:, genes] *= 1 - np.maximum.reduceat(paths, starts, axis=1)
        return support[self.row[pairs.sources], pairs.targets]


def _kinds(data: Prepared, acted: Bools) -> Bools:
    """The samples that are compared with each other: those with a time, and those with none."""
    timeline = timeline_of(data)
    if timeline is not None:
        kinds = np.array([timeline.point >= 0, timeline.point < 0])
        if all(kind.sum() >= _FEWEST_OF_A_KIND for kind in kinds if acted[:, kind].any()):
            return kinds
    return np.ones((1, len(acted.T)), np.bool_)


def _doses(own: Floats, conditions: NDArray[np.str_]) -> Floats:
    """How far each treatment moved its gene. Without that or replicates, it shows nothing."""
    group = np.unique(conditions, return_inverse=True)[1]
    if (np.abs(own) >= _MOVED).all():
        group = np.unique(2 * group + (own > 0), return_inverse=True)[1]
    counts = np.bincount(group)
    moved = np.bincount(group, own) / counts
    # An inhibitor or a frameshift takes a gene's effect away, and leaves its level alone.
    unseen = np.where(counts >= _ENOUGH_REPLICATES, -1.0, 0.0)
    visible = np.abs(moved) >= _MOVED * np.sqrt(1 / counts + _SHARED_VARIANCE)
    return np.asarray(np.where(visible, moved, unseen)[group])


def _scores(correlations: Floats, n_samples: int, doses: Floats) -> Floats:
    """From each gene's correlation with the doses: the t test, as a standard score."""
    replicates = np.abs(doses).sum() ** 2 / (doses @ doses)
    ratios = -(n_samples - 2.5) * np.log1p(-np.minimum(correlations**2, 0.9999))
    return np.copysign(np.sqrt(ratios / (1 + _SHARED_VARIANCE * replicates)), correlations)
