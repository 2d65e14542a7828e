"""Learning one Bayesian network from one resample."""

import numpy as np

from genewire.arrays import Bools, Floats, Ints, standardised
from genewire.data.prepared import Prepared
from genewire.methods.bayes.candidates import choose_candidates, residuals
from genewire.methods.bayes.equivalence import compelled_edges, edge_ranges
from genewire.methods.bayes.knowledge import clamps_of, knowledge_of
from genewire.methods.bayes.options import BayesOptions
from genewire.methods.bayes.quantize import quantize_for_search
from genewire.methods.bayes.scores import Score
from genewire.methods.bayes.scores.discrete import discrete_score
from genewire.methods.bayes.scores.gaussian import gaussian_score
from genewire.methods.bayes.search import Searcher
from genewire.methods.bayes.smoothing import smoothed
from genewire.methods.bayes.space import TIEBREAK, Families, Space, edges_of, place_after_parents
from genewire.methods.bayes.trends import TrendGuard
from genewire.methods.bayes.weights import partial_correlations
from genewire.resample.edges import EDGE, Edges
from genewire.resample.spectra import sample_spectrum


class BayesFitter:
    """Takes options that `Bayes.settle` has completed. `suggested` holds, for each gene, sources
    that are to be among its candidates."""

    def __init__(
        self, data: Prepared, options: BayesOptions, suggested: Ints | None = None
    ) -> None:
        self.options, data = options, smoothed(data, options.smooth)
        self.n_genes = len(data.genes)
        self.clamps = clamps_of(data)
        self.knowledge = knowledge_of(data, options, options.required)
        spectra = sample_spectrum(data) if options.independent is False else None
        self.guard = spectra and TrendGuard(*spectra)
        self.values = standardised(data.values)
        self.doubt = np.array(data.doubt) / np.maximum(data.values.var(axis=1, ddof=1), 1e-300)
        self.quantized = (
            quantize_for_search(data, options.quantize, options.levels)
            if options.quantize
            else None
        )
        # What must vary within a resample for a gene to take part in it.
        self.observed = self.quantized[0].mean(axis=0).T if self.quantized else self.values
        if options.candidates:
            none = np.empty((self.n_genes, 0), np.int64)
            self._choose_candidates(options.candidates, none if suggested is None else suggested)
        else:
            self._use(np.arange(self.n_genes)[None, :])

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        space = self.space(weights, rng)
        return self.search(self.score(weights, space), space, weights, rng)

    def search(self, score: Score, space: Space, weights: Ints, rng: np.random.Generator) -> Edges:
        searcher = Searcher(score, space, rng)
        families = searcher.run(self.options.search, self.options.restarts or 0, self.options.best)
        return self._describe(space, families, weights)

    def space(self, weights: Ints, rng: np.random.Generator) -> Space:
        drawn = self.observed[:, weights > 0]
        varies: Bools = (drawn != drawn[:, :1]).any(axis=1)
        allowed = self.allowed
        if not varies.all():
            allowed = allowed & varies[self.candidates] & varies[:, None]
        costs = (self.options.sparsity or 0) * np.log(self.n_genes) + TIEBREAK * rng.random(
            self.n_genes
        )
        return Space(self.candidates, allowed, self.required, self.options.max_parents or 1, costs)

    def score(self, weights: Ints | Floats, space: Space) -> Score:
        if self.quantized:
            return discrete_score(*self.quantized, weights.astype(np.int64), self.clamps, space)
        return gaussian_score(
            self.values, self.doubt, weights, self.clamps, space, bge=self.options.score == "bge"
        )

    def _use(self, candidates: Ints) -> None:
        children = np.arange(self.n_genes)[:, None]
        self.candidates = np.ascontiguousarray(candidates)
        self.allowed = self.knowledge.permits(candidates, children)
        self.required = self.knowledge.requires(candidates, children)

    def _choose_candidates(self, size: int, suggested: Ints) -> None:
        """Start from the most correlated genes. Then fit a network, and give a third of the places
        to the genes that best explain what it leaves over."""
        values = standardised(self.observed) if self.quantized else self.values
        self._use(choose_candidates(values, values, self.knowledge, self.knowledge.required, size))
        weights, rng = np.ones(values.shape[1], np.int64), np.random.default_rng(0)
        space = self.space(weights, rng)
        families = Searcher(self.score(weights, space), space, rng).run("greedy")
        sources, targets = edges_of(space, families)
        room = max(0, min(size * 2 // 3, size - families.sizes.max()))
        nearest = np.c_[suggested, self.candidates[:, 1:]][:, :room]
        children = np.repeat(np.arange(self.n_genes), nearest.shape[1])
        kept = np.column_stack([np.r_[sources, nearest.ravel()], np.r_[targets, children]])
        left = residuals(values, sources, targets)
        self._use(choose_candidates(values, left, self.knowledge, kept, size))

    def _describe(self, space: Space, families: Families, weights: Ints) -> Edges:
        sources, targets = edges_of(space, families)
        depth = place_after_parents(space, families, np.zeros(self.n_genes))
        order = np.argsort(depth[targets], kind="stable")
        sources, targets = sources[order], targets[order]
        starts, ends = edge_ranges(targets, self.n_genes)
        known = self.clamps.row[sources] != self.clamps.row[targets]
        known |= self.knowledge.requires(sources, targets) | ~self.knowledge.permits(
            targets, sources
        )
        edges = np.zeros(sources.size, EDGE)
        edges["source"], edges["target"] = sources, targets
        edges["directed"] = compelled_edges(sources, targets, starts, ends, known)
        edges["weight"] = partial_correlations(
            self.values, weights.astype(np.float64), *self.clamps, sources, starts, ends
        )
        if self.guard:
            return edges[
                self.guard.passes(sources, targets) | self.knowledge.requires(sources, targets)
            ]
        return edges
