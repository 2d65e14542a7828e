"""Steady states of a random network with feedback, on a log scale."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.sparse import csr_array

from genewire.arrays import Floats, Ints
from genewire.data import limits
from genewire.data.dataset import Companions, Dataset
from genewire.errors import OptionError
from genewire.options import Options, refuse_unknown
from genewire.simulate.bayes import Simulation, gene_names
from genewire.simulate.wiring import damped, distinct_edges, draw_sources

_KNOCKOUT, _KNOCKDOWN = -4.0, -1.5
_SETTLED = 1e-6


class SteadyOptions(Options, frozen=True):
    genes: int = Field(100, ge=3, le=limits.MAX_ANALYSED_GENES)
    samples: int = Field(100, ge=1)
    edges_per_gene: float = Field(2, ge=0, le=10)
    hubs: bool = True
    regulators: float = Field(1, gt=0, le=1)
    response: Literal["linear", "saturating"] = "saturating"
    noise: float = Field(0.25, ge=0, le=10)
    outliers: float = Field(0, ge=0, le=1)
    confounders: int = Field(0, ge=0, le=100)
    knockouts: int = Field(0, ge=0)
    knockdowns: int = Field(0, ge=0)
    replicates: int = Field(1, ge=1)
    background: float = Field(0.5, ge=0, le=10)
    seed: int = Field(0, ge=0)


def simulate_steady(**settings: Any) -> Simulation:
    """Each gene's level is the sum of its regulators' effects and a variation of its own.

    Parameters
    ----------
    genes, samples, edges_per_gene, seed
        By default 100, 100, about 2, and 0. `samples` counts those with no gene perturbed.
    hubs
        Whether a few regulators have most of the targets (the default), or all equally many.
    regulators
        The share of genes that may have targets, 1 by default. Below 1, the data set lists them.
    response
        `saturating` (the default): a Hill curve for each edge. Or `linear`.
    noise
        The standard deviation of measurement, 0.25 by default. Genes vary by about 1.
    outliers
        The share of measurements that are off by 3 to 8.
    confounders
        Hidden factors, each of which acts on about half of the genes.
    knockouts, knockdowns, replicates
        So many genes are held at -4, or lowered by 1.5, in `replicates` further samples each.
        Regulators come first.
    background
        The variation in those samples, as a share of that in the others. 0.5 by default.
    """
    refuse_unknown(settings, SteadyOptions)
    options = SteadyOptions.parse(settings)
    n_genes, counts = options.genes, [options.knockouts, options.knockdowns]
    if max(counts) > n_genes:
        raise OptionError(f"{max(counts)} genes cannot be perturbed among {n_genes}. Raise genes.")
    sizes = [options.samples, *(count * options.replicates for count in counts)]
    limits.check_cells("The simulation", n_genes * sum(sizes))
    rng = np.random.default_rng(options.seed)
    # Names are dealt at random, so that they say nothing about a gene's role.
    names = rng.permutation(gene_names(n_genes))
    n_sources = max(1, round(options.regulators * n_genes))
    n_edges = round(options.edges_per_gene * n_genes)
    sources = draw_sources(n_sources, n_edges, options.hubs, rng)
    edges = distinct_edges(np.c_[sources, rng.permutation(np.arange(n_edges) % n_genes)])

    kinds = np.repeat(["unperturbed", "knockout", "knockdown"], sizes)
    acted_on = np.concatenate(
        [np.full(sizes[0], -1), *(np.arange(n).repeat(options.replicates) for n in counts)]
    )
    values = _measured(_levels(edges, kinds, acted_on, options, rng), options, rng)

    samples = [f"sample{number + 1}" for number in range(kinds.size)]
    sheet = {"sample": samples}
    if any(counts):
        sheet["condition"] = kinds.tolist()
        sheet["perturbed"] = np.where(acted_on < 0, "", names[acted_on]).tolist()
    listed = sorted(names[:n_sources].tolist()) if n_sources < n_genes else None
    order = np.argsort(names)
    companions = Companions(sheet, regulators=listed)
    data = Dataset(
        values[order], names[order].tolist(), samples, "simulated", companions=companions
    )
    truth = pd.DataFrame(sorted(names[edges].tolist()), columns=["source", "target"], dtype=str)
    return Simulation(data, truth)


def _levels(
    edges: Ints, kinds: Any, acted_on: Ints, options: SteadyOptions, rng: np.random.Generator
) -> Floats:
    n_genes, n_edges = options.genes, len(edges)
    saturating = options.response == "saturating"
    slopes = rng.uniform(0.3, 1, n_edges) * rng.choice([-1, 1], n_edges, p=[0.4, 0.6])
    slopes = damped(edges, slopes * (1.5 if saturating else 1), n_genes)
    summed = csr_array((slopes, (edges[:, 1], np.arange(n_edges))), (n_genes, n_edges))
    middles, widths = rng.normal(0, 0.7, (n_edges, 1)), rng.uniform(0.5, 1.5, (n_edges, 1))
    own = rng.uniform(0.4, 1, (n_genes, 1)) * rng.normal(size=(n_genes, kinds.size))
    shape = (n_genes, options.confounders)
    loadings = rng.normal(0, 0.7, shape) * (rng.random(shape) < 0.5)
    own += loadings @ rng.normal(size=(options.confounders, kinds.size))
    own[:, acted_on >= 0] *= options.background
    acted = np.arange(n_genes)[:, None] == acted_on
    own += _KNOCKDOWN * (acted & (kinds == "knockdown"))
    held = acted & (kinds == "knockout")

    levels = own
    while True:
        inputs = levels[edges[:, 0]]
        if saturating:
            # On a log scale a Hill curve is a tanh. This one passes through the origin.
            inputs = widths * (np.tanh((inputs - middles) / widths) + np.tanh(middles / widths))
        before, levels = levels, np.where(held, _KNOCKOUT, summed @ inputs + own)
        if np.abs(levels - before).max() <= _SETTLED * np.abs(levels).max():
            return levels


def _measured(levels: Floats, options: SteadyOptions, rng: np.random.Generator) -> Floats:
    shape = levels.shape
    errors = rng.normal(0, options.noise, shape)
    wild = rng.uniform(3, 8, shape) * rng.choice([-1, 1], shape)
    errors += wild * (rng.random(shape) < options.outliers)
    # Each probe has a gain of its own, so that a gene's variance does not betray its depth.
    gains = rng.lognormal(-0.5, 0.3, (len(levels), 1))
    return np.asarray(rng.uniform(7, 11, gains.shape) + gains * (levels + errors))
