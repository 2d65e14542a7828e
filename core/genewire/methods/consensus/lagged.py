"""A member that explains each gene by earlier time points."""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.bayes.scores import Score
from genewire.methods.consensus.pairs import Pairs
from genewire.methods.consensus.posterior import TEMPER, Posterior, hubs_among, usual_odds
from genewire.methods.consensus.responses import Responses
from genewire.methods.dynamic.fitter import LinearFitter, describe
from genewire.methods.linear import row_products
from genewire.methods.pairwise.correlation import unit_rows
from genewire.resample.edges import HIDDEN, Edges

_BY_RESPONSE = 8
# Neighbouring steps share their errors, so chance alone gives high odds here. Their square root,
# from this doubt on, keeps the strongest links apart from those.
_DOUBT = 10


class Resample(NamedTuple):
    variables: Floats
    taken: Floats
    score: Score


class Lagged:
    def __init__(self, data: Prepared, fitter: LinearFitter, responses: Responses | None) -> None:
        self.fitter, self.responses, regression = fitter, responses, fitter.regression
        state, n_genes = fitter.state, regression.n_genes
        if responses:
            also = responses.best_sources(_BY_RESPONSE)
            regression.shortlist(state.variables, state.parents, also=also)
        self.variables = np.broadcast_to(regression.candidates, regression.allowed.shape)
        self.sources, self.targets = self.variables % n_genes, np.arange(n_genes)[:, None]
        self.links = regression.is_regulator[self.variables] & regression.allowed
        self.edges = np.array(np.broadcast_arrays(self.sources, self.targets))[:, self.links]
        self.space = regression.space(np.random.default_rng(0))._replace(required=regression.start)
        genes = np.where(regression.is_regulator, np.arange(regression.is_own.size) % n_genes, -1)
        self.posterior = Posterior(
            self._score(state.variables, fitter.weight),
            self.space,
            self._odds(),
            self._evidence(responses.whole if responses else None),
            hubs_among(genes, data),
        )

    def _odds(self) -> Floats:
        """Where the fitter raised the cost of a link, as smooth genes demand, the odds fall."""
        regression = self.fitter.regression
        rules, lags = regression.rules, len(regression.equations.regulators)
        usual = usual_odds(lags * rules.knowledge.may_regulate.sum())
        raised = usual ** ((regression.sparsity - rules.sparsity) / 2)
        return np.where(self.links, usual * raised, usual_odds(regression.n_genes) / 2)

    def _evidence(self, scores: Floats | None) -> Floats | float:
        if self.responses is None or scores is None:
            return 1.0
        return np.where(self.links, self.responses.prior(scores, self.sources, self.targets), 1.0)

    def _score(self, variables: Floats, taken: Floats) -> Score:
        return self.fitter.regression.score(variables, self.fitter.state.doubt, taken, self.space)

    def join(self, pairs: Pairs) -> None:
        self.pairs, self.places = pairs, pairs.places(*self.edges)
        self.whole = self._support(self.posterior.whole)

    def best_lags(self) -> tuple[Ints, Floats]:
        """For each edge: its likeliest lag, and the correlation at that lag of its source with what
        the target's own past, stimuli and hidden factors leave over."""
        regression, state, pairs = self.fitter.regression, self.fitter.state, self.pairs
        order = np.argsort(self.posterior.whole[self.links], kind="stable")[::-1]
        places, best = np.unique(self.places[order], return_index=True)
        variables = regression.first_regulator + pairs.sources.ravel()
        variables[places] = self.variables[self.links][order[best]]
        given = state.parents.without(regression.is_regulator)
        left = regression.solve(state.variables, given, state.doubt)[1]
        rows = unit_rows(np.r_[left, state.variables], np.ones(left.shape[1], np.int64))
        correlations = row_products(rows, len(left) + variables, pairs.targets.ravel())
        lags = 1 + (variables - regression.first_regulator) // regression.n_genes
        return lags.reshape(2, -1), correlations.reshape(2, -1)

    def resample(self, weights: Ints, rng: np.random.Generator) -> Resample:
        variables, taken = self.fitter.resample(weights, rng)
        return Resample(variables, taken, self._score(variables, taken))

    def vote(self, resample: Resample, scores: Floats | None, rng: np.random.Generator) -> Floats:
        evidence = self._evidence(scores)
        probability = self.posterior.resampled(resample.score, self.space, TEMPER, evidence, rng)
        return self._support(probability)

    def _support(self, probability: Floats) -> Floats:
        held = probability[self.links].clip(0, 1)
        held, against = np.sqrt(held), np.sqrt(_DOUBT * (1 - held))
        return self.pairs.vote(self.places, held / (held + against))

    def own_past_and_factors(self, resample: Resample, rng: np.random.Generator) -> Edges:
        regression = self.fitter.regression
        parents = regression.choose(resample.score, regression.space(rng))
        strengths = regression.strengths(resample.variables, resample.taken, parents)
        edges = describe(regression, parents, strengths)
        return edges[(edges["source"] == edges["target"]) | (edges["source"] >= HIDDEN)]
