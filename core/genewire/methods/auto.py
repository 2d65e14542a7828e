"""The choice that `auto` makes."""

from collections.abc import Mapping
from typing import Any

from genewire.data.dataset import Dataset
from genewire.data.findings import Finding, warning
from genewire.data.prepared import Prepared
from genewire.data.timeline import time_columns
from genewire.errors import DataError, OptionError
from genewire.methods import METHODS
from genewire.methods.dynamic.checks import checked_timeline
from genewire.methods.dynamic.options import LagOptions
from genewire.methods.method import Method
from genewire.methods.sem import reason_for_sem

_CHOICES = ("bayes-dynamic", "stepwise-sem")


def possible_methods(name: str) -> list[Method[Any]]:
    """The method of that name, or all that `auto` may choose."""
    if name.lower() == "auto":
        return [method for method in METHODS.values() if method.name in _CHOICES]
    if name.lower() not in METHODS:
        raise OptionError(f'There is no method "{name}". Choose from auto, {", ".join(METHODS)}.')
    return [METHODS[name.lower()]]


def choose_method(
    name: str, dataset: Dataset, options: Mapping[str, Any]
) -> tuple[Method[Any], str]:
    """The method to run, and why. `with_times` may still change it."""
    if name.lower() != "auto":
        return possible_methods(name)[0], "Chosen by name."
    if reason := reason_for_sem(dataset, options):
        return METHODS["stepwise-sem"], reason
    return METHODS["bayes"], "One Bayesian network from all the samples, taken as independent."


def with_times(
    data: Prepared, reason: str, options: Mapping[str, Any]
) -> tuple[Method[Any], str, list[Finding]]:
    """What `auto` runs in place of `bayes`, once it is known which samples are left."""
    try:
        checked_timeline(data)
    except DataError as problem:
        if any(options.get(key) is not None for key in LagOptions.model_fields):
            raise
        unused = [warning("times", f"No lagged links are sought. {problem}")]
        return METHODS["bayes"], reason, unused if time_columns(data.samples) else []
    reason = "The samples have times, so lagged links are sought beside the same-time ones."
    return METHODS["bayes-dynamic"], reason, []
