"""The registry of methods, and the choice that `auto` makes."""

from typing import Any

from genewire.errors import OptionError
from genewire.methods.bayes.method import Bayes
from genewire.methods.method import Method

METHODS: dict[str, Method[Any]] = {method.name: method for method in (Bayes(),)}


def choose_method(name: str) -> tuple[Method[Any], str]:
    """The method of that name, and why it runs."""
    if name.lower() == "auto":
        return METHODS["bayes"], "One Bayesian network from all the samples, taken as independent."
    if name.lower() not in METHODS:
        raise OptionError(f'There is no method "{name}". Choose from auto, {", ".join(METHODS)}.')
    return METHODS[name.lower()], "Chosen by name."
