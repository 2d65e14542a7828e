"""Mutual information from sets of samples as bits, and ARACNe's pruning."""

import numpy as np

from genewire.arrays import Bits, Bools, Floats, Ints, Levels
from genewire.compiled import count_bits, kernel
from genewire.methods.pairwise.pairs import Block


class Binned:
    """Genes in bins. A cell of a pair's table is the number of bits that two sets share."""

    def __init__(self, bins: Levels) -> None:
        n_samples = bins.shape[1]
        padded = np.pad(bins, [(0, 0), (0, -n_samples % 64)], constant_values=255)
        sets = [
            np.packbits(padded == level, axis=1).view(np.uint64).T
            for level in range(bins.max() + 1)
        ]
        self.sets: Bits = np.ascontiguousarray(sets)  # (bins, words, genes)
        shares = np.arange(n_samples + 1) / n_samples
        self.terms = (shares * np.log(np.maximum(shares, 1e-300))).astype(np.float32)
        self.entropy = -self.terms[np.bitwise_count(self.sets).sum(axis=1)].sum(axis=0)

    def information(self, rows: slice) -> Block:
        """In nats, of `rows` with every gene from the first of them on."""
        return _information(self.sets, self.terms, self.entropy, rows.start, rows.stop)


@kernel
def _information(sets: Bits, terms: Block, entropy: Block, start: int, stop: int) -> Block:
    n_bins, n_words, n_genes = sets.shape
    block = np.zeros((stop - start, n_genes - start), np.float32)
    shared = np.empty(n_genes, np.uint64)
    for gene in range(start, stop):
        # Every inner loop runs along the other genes, which lets it vectorise.
        total, later = block[gene - start, gene + 1 - start :], entropy[gene + 1 :]
        for other in range(total.size):
            total[other] = entropy[gene] + later[other]
        for own_bin in range(n_bins):
            for their_bin in range(n_bins):
                for other in range(total.size):
                    shared[other] = 0
                for word in range(n_words):
                    own, theirs = sets[own_bin, word, gene], sets[their_bin, word, gene + 1 :]
                    for other in range(total.size):
                        shared[other] += count_bits(own & theirs[other])
                for other in range(total.size):
                    total[other] += terms[shared[other]]
    return block


@kernel
def weakest_of_triangles(starts: Ints, neighbours: Ints, values: Floats, margin: float) -> Bools:
    """For each entry of a symmetric sparse matrix, whether both other sides of some triangle
    exceed `margin` times its value."""
    weakest, around = np.zeros(values.size, np.bool_), np.zeros(starts.size - 1)
    for gene in range(around.size):
        for entry in range(starts[gene], starts[gene + 1]):
            around[neighbours[entry]] = values[entry]
        for entry in range(starts[gene], starts[gene + 1]):
            other, bar = neighbours[entry], margin * values[entry]
            for onward in range(starts[other], starts[other + 1]):
                if values[onward] > bar and around[neighbours[onward]] > bar:
                    weakest[entry] = True
                    break
        for entry in range(starts[gene], starts[gene + 1]):
            around[neighbours[entry]] = 0.0
    return weakest
