"""The choice that `auto` makes."""

from collections.abc import Mapping
from typing import Any

from genewire.data.dataset import Dataset
from genewire.errors import OptionError
from genewire.methods import METHODS
from genewire.methods.method import Method
from genewire.methods.sem import reason_for_sem

_CHOICES = ("bayes", "stepwise-sem")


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
    """The method to run, and why."""
    if name.lower() != "auto":
        return possible_methods(name)[0], "Chosen by name."
    if reason := reason_for_sem(dataset, options):
        return METHODS["stepwise-sem"], reason
    return METHODS["bayes"], "One Bayesian network from all the samples, taken as independent."
