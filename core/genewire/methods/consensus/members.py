"""Which methods take part in a consensus on this data, and with what settings."""

from typing import NamedTuple

from genewire.data.prepared import Prepared
from genewire.methods.bayes.knowledge import clamps_of
from genewire.methods.bayes.method import Bayes
from genewire.methods.bayes.options import BayesOptions
from genewire.methods.consensus.options import ConsensusOptions
from genewire.methods.dynamic.checks import has_steps
from genewire.methods.dynamic.method import Dynamic
from genewire.methods.dynamic.options import DynamicOptions
from genewire.methods.ode.method import Ode, OdeOptions

# Each set of perturbed samples needs a scatter matrix of its own, and those grow as the square.
_MOST_SCATTER_CELLS, _CANDIDATES = 250_000, 48
# With so little of the vote left to it, the network does not repay a longer search.
_WEIGHT_FOR_GREEDY = 0.75
_WORDS = {
    "bayes": "a Bayesian network",
    "regression": "sparse Bayesian regression",
    "correlation": "adjusted correlation",
    "dynamic": "a dynamic Bayesian network",
    "ode": "differential equations",
    "perturbation": "the responses to perturbations",
}


class Members(NamedTuple):
    names: list[str]
    correlation_weight: float
    bayes: BayesOptions
    dynamic: DynamicOptions | None
    ode: OdeOptions | None


def member_names(data: Prepared, lag: int) -> list[str]:
    lagged, acted = (
        ["dynamic", "ode"] * has_steps(data, lag),
        ["perturbation"] * bool(data.perturbed),
    )
    return ["bayes", "regression", "correlation", *lagged, *acted]


def described(names: list[str]) -> str:
    *first, last = (_WORDS[name] for name in names)
    return f"{', '.join(first)} and {last}"


def bayes_options(data: Prepared, options: ConsensusOptions) -> BayesOptions:
    many = len(clamps_of(data).free) * len(data.genes) ** 2 > _MOST_SCATTER_CELLS
    own = {"score": "bic", "restarts": 0, "candidates": _CANDIDATES if many else None}
    if (options.correlation_weight or 0) >= _WEIGHT_FOR_GREEDY:
        own["search"] = "greedy"
    return BayesOptions.parse(options.model_dump() | own)


def settled_bayes(data: Prepared, options: ConsensusOptions) -> BayesOptions:
    return Bayes[BayesOptions]().settle(data, bayes_options(data, options), resampled=True)[0]


def members_of(data: Prepared, options: ConsensusOptions) -> Members:
    """Takes options that `Consensus.settle` has completed."""
    given, dynamic, ode = options.model_dump(), None, None
    if has_steps(data, options.lag):
        dynamic = Dynamic().settle(
            data, DynamicOptions.parse(given | {"score": "bic"}), resampled=True
        )[0]
        ode = Ode().settle(data, OdeOptions.parse(given), resampled=True)[0]
    bayes, weight = settled_bayes(data, options), options.correlation_weight or 0.0
    return Members(member_names(data, options.lag), weight, bayes, dynamic, ode)
