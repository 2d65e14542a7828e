"""The members' votes on one resample, and the links that they add up to."""

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.consensus.bars import MIDWAY, Bars
from genewire.methods.consensus.lagged import Lagged
from genewire.methods.consensus.members import Members
from genewire.methods.consensus.pairs import Pairs
from genewire.methods.consensus.responses import Responses
from genewire.methods.consensus.same_time import SameTime
from genewire.methods.dynamic.method import linear_fitter
from genewire.methods.dynamic.surprises import Surprises
from genewire.methods.ode.fitter import rate_fitter
from genewire.resample.edges import FULL_SUPPORT, SUPPORT, Edges, edge_type, widened

# A response alone leaves a link undecided: it may be indirect, or an outlier.
_RESPONSE_SHARE = 0.5


class ConsensusFitter:
    def __init__(self, data: Prepared, members: Members) -> None:
        self.responses = responses = Responses(data) if data.perturbed else None
        self.same_time = SameTime(data, members.bayes, members.correlation_weight, responses)
        self.lagged: dict[str, Lagged] = {}
        if members.dynamic and members.ode:
            self.lagged = {
                "dynamic": Lagged(data, linear_fitter(data, members.dynamic), responses),
                "ode": Lagged(data, rate_fitter(data, members.ode), responses),
            }
        voters: list[SameTime | Lagged] = [self.same_time, *self.lagged.values()]
        self.pairs = pairs = Pairs(*np.hstack([voter.edges for voter in voters]))
        for voter in voters:
            voter.join(pairs)
        knowledge = self.same_time.bayes.knowledge
        self.permitted = knowledge.permits(pairs.sources, pairs.targets)
        self.required = knowledge.requires(pairs.sources, pairs.targets)
        self.is_required: Bools = self.required[0] | self.required[1]
        self.stands = np.ones(pairs.size, np.bool_)
        """Whether a same-time link is more than the mark of smooth curves or of a lagged link."""
        self.is_lagged = np.zeros(pairs.size, np.bool_)
        if guard := self.same_time.bayes.guard:
            self.stands = guard.passes(pairs.first, pairs.second)
        if self.lagged:
            self._settle_lags(data)
        fields = {SUPPORT + name: "u1" for name in members.names}
        self.edge = edge_type(
            ordered="?", **{"lag": "u1"} if self.lagged else {}, aside="?", **fields
        )

    def _settle_lags(self, data: Prepared) -> None:
        """A pair has the same kind of link in every resample, so that its support is not split."""
        pairs, everyone = self.pairs, np.ones(data.values.shape[1], np.int64)
        self.surprises = Surprises(data, self.lagged["dynamic"].fitter)
        self.stands &= self.surprises.unexplained(pairs.first, pairs.second, everyone)
        self.lags, self.lagged_weights = self.lagged["dynamic"].best_lags()
        driven = self.lagged["dynamic"].fitter.state.loadings != 0
        self.share_factor = (driven[:, pairs.first] & driven[:, pairs.second]).any(axis=0)
        same_time = self.same_time.vote(everyone, None, np.random.default_rng(0)).support
        lagged = _lagged_support(self.lagged["dynamic"].whole, self.lagged["ode"].whole)
        self.is_lagged = lagged.max(axis=0) > same_time.sum(axis=0) * self.stands
        self.lagged_shares = lagged / np.maximum(lagged.sum(axis=0), 1e-300)
        self.is_lagged &= ~self.is_required

    def fit(self, weights: Ints, rng: np.random.Generator, bars: Bars = MIDWAY) -> Edges:
        pairs, responses, whole = self.pairs, self.responses, (weights == 1).all()
        scores = (responses.whole if whole else responses.resampled(rng)) if responses else None
        same_time = self.same_time.vote(weights, scores, rng)
        support = same_time.support * self.stands
        votes = {name: vote * self.stands for name, vote in same_time.members.items()}
        parts = [self._aside(same_time.network)]
        if self.lagged:
            # Time knows the direction of a lagged link better.
            support = np.where(self.is_lagged, support.sum(axis=0) * self.lagged_shares, support)
            blocks = self.surprises.in_blocks(weights, rng)
            for name, member in self.lagged.items():
                drawn = member.resample(blocks, rng)
                votes[name] = member.vote(drawn, scores, rng)
                if name == "dynamic":
                    parts.append(widened(member.own_past_and_factors(drawn, rng), self.edge))
            # The differential equations know no hidden factors, and would link what those drive.
            votes["ode"] = np.minimum(votes["ode"], votes["dynamic"] + ~self.share_factor)
            support += (1 - support) * _lagged_support(votes["dynamic"], votes["ode"])
        if responses and scores is not None:
            votes["perturbation"] = responses.vote(scores, pairs, support) * self.permitted
            support += (1 - support) * _RESPONSE_SHARE * votes["perturbation"]
        support = np.where(self.is_required, self.required, support)
        links = self._links(support, votes, same_time.correlations, bars)
        if responses:
            links["weight"] = responses.signed(links)
        return np.concatenate([links, *parts])

    def _links(
        self,
        support: Floats,
        votes: dict[str, Floats],
        correlations: Floats,
        bars: Bars,
    ) -> Edges:
        total = support[0] + support[1]
        unordered = np.flatnonzero((total >= bars.link) & ~self.is_lagged)
        ways, ordered = np.nonzero((support >= bars.link) & self.is_lagged)
        lean = (support[1, unordered] - support[0, unordered]) / total[unordered]
        way, pair = np.r_[lean > 0, ways], np.r_[unordered, ordered]
        edges = np.zeros(pair.size, self.edge)
        edges["source"], edges["target"] = (
            self.pairs.sources[way, pair],
            self.pairs.targets[way, pair],
        )
        edges["directed"] = np.r_[np.abs(lean) > bars.arrow, np.ones(ordered.size, np.bool_)]
        edges["ordered"], edges["weight"] = self.is_lagged[pair], correlations[pair]
        if self.lagged:
            edges["lag"][unordered.size :] = self.lags[ways, ordered]
            edges["weight"][unordered.size :] = self.lagged_weights[ways, ordered]
        for name, vote in votes.items():
            edges[SUPPORT + name] = np.rint(
                FULL_SUPPORT * (vote[pair] if vote.ndim == 1 else vote[way, pair])
            )
        return edges

    def _aside(self, network: Edges) -> Edges:
        """The Bayesian network itself, for the Markov and order relations."""
        places = self.pairs.places(network["source"], network["target"]) % self.pairs.size
        edges = widened(network[self.stands[places] | self.is_required[places]], self.edge)
        edges["aside"] = True
        return edges


def _lagged_support(dynamic: Floats, ode: Floats) -> Floats:
    """Their mean. But rates show nothing of a longer lag, or of a gene that settles within one
    step, so a decisive vote of the dynamic network stands alone."""
    return np.maximum((dynamic + ode) / 2, np.square(np.square(dynamic)))
