"""Data sets that ship with genewire. One that is not our own has a notice of credit and terms."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from genewire.data.dataset import Dataset
from genewire.data.reading import read
from genewire.errors import NotFoundError, some

_FILES = {
    "file": "expression.tsv",
    "samples": "samples.tsv",
    "annotation": "genes.tsv",
    "genotypes": "genotypes.tsv",
    "eqtl": "eqtl.tsv",
}


@dataclass(frozen=True)
class Example:
    key: str
    title: str
    description: str
    credit: str

    @property
    def files(self) -> dict[str, Path]:
        folder = Path(__file__).parent / self.key
        return {kind: folder / name for kind, name in _FILES.items() if (folder / name).exists()}


EXAMPLES = [
    Example(
        "yeast",
        "Yeast cell cycle",
        "800 genes on 77 arrays",
        "Data: Spellman et al. 1998, Mol Biol Cell 9:3273, with the cdc28 series of Cho et "
        "al. 1998.",
    ),
    Example(
        "time-course",
        "Time course with feedback",
        "20 simulated genes in 8 series of 25 time points",
        "Simulated by genewire, with a feedback loop and a hidden factor.",
    ),
    Example(
        "two-conditions",
        "Two conditions, with genotypes",
        "40 simulated genes in 2 x 150 samples",
        "Simulated by genewire, with hidden confounders.",
    ),
]


def find_example(key: str) -> Example:
    for known in EXAMPLES:
        if known.key == key:
            return known
    raise NotFoundError(
        f'There is no example "{key}". Choose from {some(e.key for e in EXAMPLES)}.'
    )


def example(key: str = "yeast") -> Dataset:
    """Read an example with its companions: `yeast`, `time-course` or `two-conditions`."""
    files: dict[str, Any] = find_example(key).files
    return read(files.pop("file"), **files)
