"""The choice that `auto` makes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from genewire.data.dataset import Dataset
from genewire.data.prepared import Prepared
from genewire.errors import OptionError, count
from genewire.methods import METHODS
from genewire.methods.bayes.options import BayesOptions
from genewire.methods.consensus.options import ConsensusOptions
from genewire.methods.dynamic.checks import has_steps, without_lags
from genewire.methods.dynamic.options import LagOptions
from genewire.methods.method import Method
from genewire.methods.sem import reason_for_sem
from genewire.resample.plan import ResampleOptions

_CHOICES = ("consensus", "bayes-dynamic", "stepwise-sem")
_BAYES_ALONE = [
    key for key in BayesOptions.model_fields if key not in ConsensusOptions.model_fields
]


class Choice(NamedTuple):
    method: Method[Any]
    data: Prepared
    reason: str


def possible_methods(name: str) -> list[Method[Any]]:
    """The method of that name, or all that `auto` may choose."""
    if name.lower() == "auto":
        return [METHODS[choice] for choice in _CHOICES]
    if name.lower() not in METHODS:
        raise OptionError(f'There is no method "{name}". Choose from auto, {", ".join(METHODS)}.')
    return [METHODS[name.lower()]]


def choose_method(
    name: str,
    dataset: Dataset,
    options: Mapping[str, Any],
    prepared_for: Callable[[Method[Any]], Prepared],
) -> Choice:
    if name.lower() != "auto":
        method = possible_methods(name)[0]
        return Choice(method, prepared_for(method), "Chosen by name.")
    if reason := reason_for_sem(dataset, options):
        return Choice(METHODS["stepwise-sem"], prepared_for(METHODS["stepwise-sem"]), reason)
    # The other choices share one preparation, and depend on which samples it leaves.
    data, lags = prepared_for(METHODS["bayes"]), LagOptions.parse(options)
    if not (reason := _reason_for_bayes(data, options)):
        return Choice(METHODS["consensus"], data, _reason_for_consensus(data, lags.lag))
    if has_steps(data, lags.lag):
        reason += " The samples have times, so lagged links are sought too."
        return Choice(METHODS["bayes-dynamic"], data, reason)
    findings = [*data.findings, *without_lags(data, lags)]
    return Choice(METHODS["bayes"], replace(data, findings=findings), reason)


def _reason_for_bayes(data: Prepared, options: Mapping[str, Any]) -> str | None:
    if asked := [key for key in _BAYES_ALONE if options.get(key) is not None]:
        return f'The setting "{asked[0]}" asks for a Bayesian network.'
    if options.get("correlation_weight") is not None:
        return None
    if data.discrete:
        return "The values are discrete states, which a Bayesian network suits best."
    if not ResampleOptions.parse(options).resamples:
        return "One fit was asked for, which a Bayesian network gives best."
    return None


def _reason_for_consensus(data: Prepared, lag: int) -> str:
    uses = ["the times for lagged links"] * has_steps(data, lag)
    if data.perturbed:
        uses.append(f"the perturbations of {count(len(dict(data.perturbed)), 'gene')}")
    if data.regulators is not None:
        uses.append(f"the list of {count(len(data.regulators), 'regulator')}")
    reason = "No one method is best on all data, so several vote on each link."
    return f"{reason} They use {' and '.join(uses)}." if uses else reason
