"""Structural equation models."""

from collections.abc import Mapping
from typing import Any

from genewire.data.dataset import Dataset
from genewire.methods.method import Method

SEM_METHODS: tuple[Method[Any], ...] = ()


def reason_for_sem(dataset: Dataset, options: Mapping[str, Any]) -> str | None:
    """Why `auto` should run `stepwise-sem`, or None if it should not."""
    return None
