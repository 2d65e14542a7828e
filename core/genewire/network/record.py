"""How a network was made: enough to repeat it exactly."""

from typing import Any

from pydantic import BaseModel

from genewire.data.findings import Finding
from genewire.resample.plan import Plan


class Record(BaseModel, frozen=True):
    version: str
    dataset: str
    method: str
    reason: str
    """Why that method ran."""
    plan: Plan
    options: dict[str, Any]
    """The method's options, with every default filled in."""
    preparation: dict[str, Any]
    """The settings of reading and preparation."""
    findings: list[Finding]
    given_links: list[tuple[int, int]]
    """Pairs of genes whose link the user required."""
    companions: list[str] = []
    """The kinds of file that came beside the matrix."""
