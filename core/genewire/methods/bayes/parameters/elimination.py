"""Exact inference in a discrete network, by variable elimination."""

import math
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats

_MOST_CELLS = 1_000_000


class Factor(NamedTuple):
    genes: tuple[int, ...]
    table: Floats


class TooWide(Exception):
    """An intermediate table would be too large."""


def eliminate(factors: list[Factor], keep: int | None) -> tuple[Floats, float]:
    """Sum the product over every gene but `keep`. Returns it scaled to sum to 1, and the log of
    that scale."""
    sizes = {gene: size for f in factors for gene, size in zip(f.genes, f.table.shape, strict=True)}
    around: dict[int, set[int]] = {gene: set() for gene in sizes}
    for factor in factors:
        for gene in factor.genes:
            around[gene].update(factor.genes)
    log_scale = 0.0
    cells = {gene: math.prod(sizes[g] for g in around[gene]) for gene in sizes if gene != keep}
    while cells:
        gene = min(cells, key=cells.__getitem__)
        if cells.pop(gene) > _MOST_CELLS:
            raise TooWide
        rest = tuple(around[gene] - {gene})
        table, scale = _product([f for f in factors if gene in f.genes], (*rest, gene))
        factors = [*(f for f in factors if gene not in f.genes), Factor(rest, table.sum(axis=-1))]
        log_scale += scale
        for other in rest:
            around[other] = (around[other] | around[gene]) - {gene}
            if other != keep:
                cells[other] = math.prod(sizes[g] for g in around[other])
    table, scale = _product(factors, () if keep is None else (keep,))
    return table, log_scale + scale


def _product(factors: list[Factor], genes: tuple[int, ...]) -> tuple[Floats, float]:
    product, log_scale = np.ones([1] * len(genes)), 0.0
    for factor in factors:
        axes = [genes.index(gene) for gene in factor.genes]
        absent = tuple(axis for axis in range(len(genes)) if axis not in axes)
        product = product * np.expand_dims(np.transpose(factor.table, np.argsort(axes)), absent)
        total = product.sum()
        product, log_scale = product / total, log_scale + math.log(total)
    return product, log_scale
