"""Data sets that ship with genewire. Each folder carries its own notice of credit and terms."""

from dataclasses import dataclass
from pathlib import Path

from genewire.data.dataset import Dataset
from genewire.data.reading import read
from genewire.errors import NotFoundError, some


@dataclass(frozen=True)
class Example:
    key: str
    title: str
    description: str
    credit: str

    @property
    def files(self) -> dict[str, Path]:
        folder = Path(__file__).parent / self.key
        return {
            "file": folder / "expression.tsv",
            "samples": folder / "samples.tsv",
            "annotation": folder / "genes.tsv",
        }


EXAMPLES = [
    Example(
        "yeast",
        "Yeast cell cycle",
        "800 genes on 77 arrays",
        "Data: Spellman et al. 1998, Mol Biol Cell 9:3273, with the cdc28 series of Cho et "
        "al. 1998.",
    )
]


def find_example(key: str) -> Example:
    for known in EXAMPLES:
        if known.key == key:
            return known
    raise NotFoundError(
        f'There is no example "{key}". Choose from {some(e.key for e in EXAMPLES)}.'
    )


def example(key: str = "yeast") -> Dataset:
    """Read an example with its sample sheet and gene names."""
    files = find_example(key).files
    return read(files["file"], samples=files["samples"], annotation=files["annotation"])
