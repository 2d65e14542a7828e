"""The registry of methods."""

from typing import Any

from genewire.methods.bayes.method import Bayes
from genewire.methods.method import Method
from genewire.methods.sem import SEM_METHODS

METHODS: dict[str, Method[Any]] = {method.name: method for method in (Bayes(), *SEM_METHODS)}
