"""Structural equation models."""

from collections.abc import Mapping
from typing import Any

from genewire.data.dataset import Dataset
from genewire.methods.method import Method
from genewire.methods.sem.method import Stepwise
from genewire.methods.sem.options import SemOptions
from genewire.methods.sem.variants import Baneg, Bfdsem, Diffssem, Fssem, Naive, Rebda, Rednet, Sml

SEM_METHODS: tuple[Method[Any], ...] = (
    Stepwise(),
    Baneg(),
    Sml(),
    Bfdsem(),
    Rebda(),
    Diffssem(),
    Fssem(),
    Rednet(),
    Naive(),
)


def reason_for_sem(dataset: Dataset, options: Mapping[str, Any]) -> str | None:
    """Why `auto` should run `stepwise-sem`, or None if it should not."""
    if dataset.companions.genotypes is not None:
        return "The data has genotypes, which can show direction and feedback."
    if SemOptions.parse({"compare": options.get("compare")}).compare:
        return "Conditions were named for comparison."
    return None
