"""Time courses from a random system of differential equations."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.sparse import csr_array

from genewire.data import limits
from genewire.data.dataset import Companions, Dataset
from genewire.options import Options, refuse_unknown
from genewire.simulate.bayes import Simulation, gene_names
from genewire.simulate.wiring import damped, distinct_edges, draw_sources

_MINUTES = 10
_SUBSTEPS = 10
_SETTLING = 10


class SeriesOptions(Options, frozen=True):
    genes: int = Field(100, ge=3, le=limits.MAX_ANALYSED_GENES)
    series: int = Field(8, ge=1)
    points: int = Field(20, ge=2)
    edges_per_gene: float = Field(1.5, ge=0, le=10)
    hubs: bool = False
    response: Literal["linear", "saturating"] = "saturating"
    loop: int = Field(3, ge=0, le=3)
    driven: int = Field(0, ge=0)
    stimulated: float = Field(0.3, ge=0, le=1)
    noise: float = Field(0.1, ge=0, le=10)
    seed: int = Field(0, ge=0)


def simulate_series(**settings: Any) -> Simulation:
    """Genes that saturate, decay and fluctuate, measured every 10 minutes.

    Parameters
    ----------
    genes, series, points, edges_per_gene, seed
        By default 100, 8, 20, 1.5 and 0. Edges may form cycles.
    hubs
        Whether a few genes have most of the targets. By default sources are drawn at random.
    response
        `saturating` (the default) or `linear`.
    loop
        The first genes, 3 by default, form a negative feedback loop.
    driven
        So many of the last genes follow one hidden factor too.
    stimulated
        The share of genes that each series pushes up or down, until a random time. 0.3 by default.
    noise
        The standard deviation of measurement, 0.1 by default. Genes vary by about 1.
    """
    refuse_unknown(settings, SeriesOptions)
    options = SeriesOptions.parse(settings)
    n_genes, shape = options.genes, (options.genes + 1, options.series)
    limits.check_cells("The simulation", n_genes * options.series * options.points)
    rng = np.random.default_rng(options.seed)
    ring = np.arange(options.loop if options.loop > 1 else 0)
    drawn = rng.integers(
        [0, ring.size % n_genes], n_genes, (round(options.edges_per_gene * n_genes), 2)
    )
    if options.hubs:
        drawn[:, 0] = draw_sources(n_genes, len(drawn), True, rng)
    edges = distinct_edges(np.r_[np.c_[np.roll(ring, 1), ring], drawn])
    weights = rng.uniform(0.6, 1.2, len(edges)) * rng.choice([-1, 1], len(edges))
    looped = (edges[:, 1] < ring.size) & (edges[:, 0] < ring.size)
    weights[looped] = np.where(edges[looped, 1] == 0, -1.2, 1.2)
    if linear := options.response == "linear":
        weights = damped(edges, weights, n_genes)
    # The hidden factor is one more gene, which is not measured.
    driven = np.arange(max(n_genes - options.driven, 0), n_genes)
    places = np.r_[edges[:, 1], driven], np.r_[edges[:, 0], np.full(driven.size, n_genes)]
    effects = csr_array((np.r_[weights, np.full(driven.size, 1.5)], places), (n_genes + 1,) * 2)

    rates = rng.uniform(0.3, 1, (n_genes + 1, 1)) / _SUBSTEPS
    shakes = np.sqrt(2 * rates) * np.r_[np.full(n_genes, 0.4), 1.5][:, None]
    pushes = rng.normal(0, 1.5, shape) * (rng.random(shape) < options.stimulated)
    lasting = rng.uniform(0.3, 1, options.series) * options.points
    state, measured = np.zeros(shape), []
    for point in range(-_SETTLING, options.points):
        measured.append(state[:-1] + rng.normal(0, options.noise, state[:-1].shape))
        for _ in range(_SUBSTEPS):
            drive = effects @ state + pushes * (point >= 0) * (point < lasting)
            aim = drive if linear else 3 * np.tanh(drive / 3)
            state = state + rates * (aim - state) + shakes * rng.normal(size=shape)

    names = gene_names(n_genes)
    cases = [
        (f"course{s + 1}", _MINUTES * t) for s in range(shape[1]) for t in range(options.points)
    ]
    sheet = {
        "sample": [f"{series}_t{time}" for series, time in cases],
        "series": [series for series, _ in cases],
        "time": [f"{time} min" for _, time in cases],
    }
    values = 8 + np.stack(measured[_SETTLING:], axis=2).reshape(n_genes, -1)
    data = Dataset(
        values, names.tolist(), sheet["sample"], "simulated", companions=Companions(sheet)
    )
    return Simulation(data, pd.DataFrame(names[edges], columns=["source", "target"], dtype=str))
