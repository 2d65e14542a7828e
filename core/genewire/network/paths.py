"""Counting directed paths over many networks, for one block of starting genes at a time."""

import numpy as np

from genewire.arrays import Ints
from genewire.compiled import kernel, lowest_bit

_WORDS = 8
BLOCK = 64 * _WORDS


@kernel
def count_paths(fits: Ints, sources: Ints, targets: Ints, n_genes: int, first: int) -> Ints:
    """At [gene, offset], the fits with a path from gene `first + offset` to `gene`.

    Within a fit, the edges into a gene are together, and come before those out of it.
    """
    counts = np.zeros((n_genes, BLOCK), np.uint16)
    ancestors = np.zeros((n_genes, _WORDS), np.uint64)
    start = 0
    for edge in range(fits.size):
        source, target = np.int64(sources[edge]), np.int64(targets[edge])
        for word in range(_WORDS):
            ancestors[target, word] |= ancestors[source, word]
        if first <= source < first + BLOCK:
            ancestors[target, (source - first) >> 6] |= np.uint64(1) << np.uint64(
                (source - first) & 63
            )
        if edge + 1 < fits.size and fits[edge + 1] == fits[edge]:
            continue
        for gene in targets[start : edge + 1]:
            for word in range(_WORDS):
                bits, ancestors[gene, word] = ancestors[gene, word], 0
                while bits:
                    counts[gene, 64 * word + lowest_bit(bits)] += 1
                    bits &= bits - np.uint64(1)
        start = edge + 1
    return counts
