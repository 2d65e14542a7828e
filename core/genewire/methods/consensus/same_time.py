"""The three members that take the samples as they are, and their joint vote."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.bayes.fitter import BayesFitter
from genewire.methods.bayes.knowledge import knowledge_of
from genewire.methods.bayes.options import BayesOptions
from genewire.methods.bayes.scores import Score
from genewire.methods.bayes.space import Space
from genewire.methods.consensus.adjusted import AdjustedCorrelation
from genewire.methods.consensus.density import trust_in_sparse
from genewire.methods.consensus.hubs import hub_lean
from genewire.methods.consensus.pairs import Pairs
from genewire.methods.consensus.posterior import TEMPER, Posterior, hubs_among, usual_odds
from genewire.methods.consensus.responses import Responses
from genewire.methods.consensus.scores import MOST_SAMPLES, tamed
from genewire.resample.edges import Edges
from genewire.resample.tally import spouse_keys

_NETWORK_SHARE = 1 / 3  # of the sparse members' vote
_SPOUSE_DISCOUNT = 0.7
_ARROW = 3.0  # the log odds on a direction that the network compels
# A resample has the sampling noise twice over, so its likelihood counts half.
_TEMPER = TEMPER / 2
_BY_CORRELATION, _BY_RESPONSE = 16, 4


class SameTimeVote(NamedTuple):
    support: Floats  # (2, pairs); the two directions share the link's support
    members: dict[str, Floats]  # (pairs,)
    correlations: Floats
    network: Edges


class SameTime:
    def __init__(
        self, data: Prepared, options: BayesOptions, weight: float, responses: Responses | None
    ) -> None:
        n_genes, self.weight, self.responses = len(data.genes), weight, responses
        self.trust = trust_in_sparse(weight)
        doubt = np.array(data.doubt) / np.maximum(data.values.var(axis=1), 1e-300)
        data = replace(data, values=tamed(data.values), doubt=doubt.tolist())
        self.correlation = AdjustedCorrelation(data, knowledge_of(data, options))
        self.bayes = bayes = BayesFitter(data, options, self._suggested(options))
        self.targets = np.arange(n_genes)[:, None]
        everyone = np.ones(data.values.shape[1], np.int64)
        space = bayes.space(everyone, np.random.default_rng(0))
        self.regression = Posterior(
            self._score(everyone, space),
            space,
            np.full(bayes.allowed.shape, usual_odds(bayes.knowledge.may_regulate.sum())),
            self._evidence(responses.whole if responses else None),
            hubs_among(np.arange(n_genes), data),
        )
        self.edges = np.array(np.broadcast_arrays(bayes.candidates, self.targets))[:, bayes.allowed]

    def _suggested(self, options: BayesOptions) -> Ints | None:
        if not options.candidates:
            return None
        close = self.correlation.best_sources(min(_BY_CORRELATION, options.candidates))
        return np.c_[self.responses.best_sources(_BY_RESPONSE), close] if self.responses else close

    def _evidence(self, scores: Floats | None) -> Floats | float:
        if self.responses is None or scores is None:
            return 1.0
        return self.responses.prior(scores, self.bayes.candidates, self.targets)

    def _score(self, weights: Ints, space: Space) -> Score:
        return self.bayes.score(
            weights.astype(float) * min(1.0, MOST_SAMPLES / weights.size), space
        )

    def join(self, pairs: Pairs) -> None:
        """Learn where its candidates stand among those of all members."""
        self.pairs, self.places = pairs, pairs.places(*self.edges)
        self.correlation.join(pairs)
        self.candidate = pairs.vote(self.places, np.ones(self.places.size))
        whole = pairs.vote(self.places, self.regression.whole[self.bayes.allowed])
        self.hub_lean = hub_lean(self.bayes.values, pairs, self.regression, whole)
        permitted = self.bayes.knowledge.permits(pairs.sources, pairs.targets)
        self.forced = np.flatnonzero(permitted[0] != permitted[1])
        self.forced_forward = permitted[0, self.forced]

    def vote(self, weights: Ints, scores: Floats | None, rng: np.random.Generator) -> SameTimeVote:
        pairs, bayes = self.pairs, self.bayes
        space = bayes.space(weights, rng)
        score = self._score(weights, space)
        network = bayes.search(score, space, weights, rng)
        way, link = np.divmod(pairs.places(network["source"], network["target"]), pairs.size)
        linked, arrows = np.zeros((2, pairs.size))
        linked[link], arrows[link] = 1, (1 - 2 * way) * network["directed"]
        forward = self._forward(arrows, scores)

        probability = self.regression.resampled(score, space, _TEMPER, self._evidence(scores), rng)
        both_ways = pairs.vote(self.places, probability[bayes.allowed])
        counted = np.array([forward, 1 - forward]) * self.candidate
        regression = (both_ways * counted).sum(axis=0) / np.maximum(counted.sum(axis=0), 1e-12)
        correlation, correlations = self.correlation.vote(weights, rng)

        sparse = 1 - self.weight
        support = self.weight * correlation + sparse * (1 - _NETWORK_SHARE) * regression
        # Given their common target, two regulators depend on each other with no link.
        spouses = pairs.among(spouse_keys(network))
        support[spouses[linked[spouses] == 0]] *= 1 - _SPOUSE_DISCOUNT * self.trust
        support += sparse * _NETWORK_SHARE * linked
        members = {"bayes": linked, "regression": regression, "correlation": correlation}
        return SameTimeVote(
            support * np.array([forward, 1 - forward]), members, correlations, network
        )

    def _forward(self, arrows: Floats, scores: Floats | None) -> Floats:
        """The share of each link's support that goes to first -> second."""
        lean = self.trust * (_ARROW * arrows + self.hub_lean)
        if self.responses and scores is not None:
            odds = self.responses.odds(scores, self.pairs.sources, self.pairs.targets)
            lean += np.log(odds[0] / odds[1])
        forward = 1 / (1 + np.exp(-lean))
        forward[self.forced] = self.forced_forward
        return forward
