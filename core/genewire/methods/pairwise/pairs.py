"""Going through all pairs in blocks of genes, so that memory does not grow with their number."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared
from genewire.resample.edges import EDGE, Edges

_BLOCK_CELLS = 250_000
Block = NDArray[np.float32]


class Pairs(NamedTuple):
    """Places in the order of a `Pairing`, with `first` < `second`."""

    first: Ints
    second: Ints
    value: Floats

    def take(self, rows: Ints) -> "Pairs":
        return Pairs(self.first[rows], self.second[rows], self.value[rows])

    def joined(self, more: "Pairs") -> "Pairs":
        return Pairs(*(np.r_[one, other] for one, other in zip(self, more, strict=True)))


class Pairing:
    """The genes with the regulators first, as only pairs that hold one count."""

    def __init__(self, data: Prepared) -> None:
        self.n_genes = len(data.genes)
        regulators = (
            np.arange(self.n_genes) if data.regulators is None else np.array(data.regulators)
        )
        self.n_regulators = regulators.size
        self.order = np.r_[regulators, np.setdiff1d(np.arange(self.n_genes), regulators)]

    @property
    def n_pairs(self) -> int:
        return self.n_regulators * (2 * self.n_genes - self.n_regulators - 1) // 2

    def blocks(self) -> Iterator[slice]:
        """Rows, each to be paired with the genes from its block's first on."""
        rows = max(32, _BLOCK_CELLS // self.n_genes)
        for start in range(0, self.n_regulators, rows):
            yield slice(start, min(start + rows, self.n_regulators))

    def edges(self, pairs: Pairs) -> Edges:
        edges = np.zeros(pairs.first.size, EDGE)
        edges["source"], edges["target"] = self.order[pairs.first], self.order[pairs.second]
        edges["weight"], edges["directed"] = pairs.value, pairs.second >= self.n_regulators
        return edges


def strongest(blocks: Iterable[tuple[slice, Block]], least: float, most: int) -> Pairs:
    """The `most` pairs of largest absolute value beyond `least`."""
    found = Pairs(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))
    for rows, block in blocks:
        cells = np.flatnonzero(np.abs(block) > np.float32(least))
        down, across = np.divmod(cells, block.shape[1])
        new = Pairs(down + rows.start, across + rows.start, block.ravel()[cells].astype(float))
        found = found.joined(new.take(np.flatnonzero(down < across)))
        if found.value.size > most:
            found = found.take(np.argpartition(-np.abs(found.value), most - 1)[:most])
            least = np.abs(found.value).min()
    return found
