"""Random structural equation models with one eQTL for each gene, in one or two conditions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field

from genewire.arrays import Floats
from genewire.data import limits
from genewire.data.dataset import Companions, Dataset
from genewire.data.genotypes import Genotypes
from genewire.errors import OptionError
from genewire.options import Options, refuse_unknown
from genewire.simulate.bayes import Simulation

_CONDITIONS = ("control", "treated")
_MOST_DRAWS = 2000


class SemSimulateOptions(Options, frozen=True):
    genes: int = Field(30, ge=3, le=limits.MAX_SEM_GENES, title="Genes", description="How many.")
    samples: int = Field(200, ge=1, title="Samples", description="In each condition.")
    edges_per_gene: float = Field(1, ge=0, le=10, title="Edges", description="For each gene.")
    cyclic: bool = Field(False, title="Cycles", description="Whether edges may form cycles.")
    noise: float = Field(0.1, gt=0, le=100, title="Noise", description="The noise's variance.")
    conditions: int = Field(1, ge=1, le=2, title="Conditions", description="1 or 2.")
    changed: float = Field(
        0.1,
        ge=0,
        le=1,
        title="Changed",
        description="The share of edges that the second condition changes, half lost, half gained.",
    )
    confounders: Literal["none", "dense", "paired"] = Field(
        "none",
        title="Hidden confounders",
        description="Three factors that act on every gene, or one for each pair of genes.",
    )
    seed: int = Field(0, ge=0, title="Seed", description="The same seed gives the same data.")


@dataclass(frozen=True, eq=False)
class SemSimulation(Simulation):
    """`truth` also has `weight` or, for two conditions, `weight_1` and `weight_2`."""

    def save(self, folder: Path) -> None:
        """Also write genotypes.tsv and eqtl.tsv."""
        super().save(folder)
        genotypes = self.data.companions.genotypes
        assert genotypes is not None
        markers = pd.Index(genotypes.markers, name="marker")
        table = pd.DataFrame(genotypes.values.astype(int), markers, genotypes.samples)
        table.to_csv(folder / "genotypes.tsv", sep="\t")
        pd.DataFrame(self.data.companions.eqtl).to_csv(folder / "eqtl.tsv", sep="\t", index=False)


def simulate_sem(**settings: Any) -> SemSimulation:
    """Draw Y = BY + X + E, with weights of +-0.5 to 1 and genotypes X of 0, 1 or 2.

    The settings are the fields of `SemSimulateOptions`.
    """
    refuse_unknown(settings, SemSimulateOptions)
    options = SemSimulateOptions.parse(settings)
    n_genes, n_samples = options.genes, options.samples * options.conditions
    limits.check_cells("The simulation", n_genes * n_samples)
    rng = np.random.default_rng(options.seed)
    networks = _networks(options, rng)
    dosages = rng.binomial(2, 0.5, (n_genes, n_samples))
    inputs = np.split(dosages + _noise(options, n_samples, rng), options.conditions, axis=1)
    values = np.hstack(
        [np.linalg.solve(np.eye(n_genes) - b, x) for b, x in zip(networks, inputs, strict=True)]
    )
    numbers = [f"{number + 1:0{len(str(n_genes))}d}" for number in range(n_genes)]
    genes, markers = [f"G{number}" for number in numbers], [f"M{number}" for number in numbers]
    samples = [f"sample{number + 1}" for number in range(n_samples)]
    sheet = {"sample": samples}
    if options.conditions == 2:
        sheet["condition"] = np.repeat(_CONDITIONS, options.samples).tolist()
    companions = Companions(
        sheet,
        genotypes=Genotypes(dosages.astype(np.float32), markers, samples),
        eqtl={"marker": markers, "gene": genes},
    )
    sources, targets = np.nonzero(networks.any(axis=0).T)
    headings = ["weight"] if options.conditions == 1 else ["weight_1", "weight_2"]
    truth = pd.DataFrame(
        {"source": np.array(genes)[sources], "target": np.array(genes)[targets]}
        | dict(zip(headings, networks[:, targets, sources].round(6), strict=True))
    )
    return SemSimulation(Dataset(values, genes, samples, "simulated", companions=companions), truth)


def _networks(options: SemSimulateOptions, rng: np.random.Generator) -> Floats:
    n_genes = options.genes
    n_edges = round(options.edges_per_gene * n_genes)
    n_changed = round(options.changed * n_edges) * (options.conditions - 1)
    lost, gained = n_changed // 2, n_changed - n_changed // 2
    rank = rng.permutation(n_genes)
    places = np.flatnonzero(rank[:, None] != rank if options.cyclic else rank[:, None] > rank)
    if n_edges + gained > places.size:
        raise OptionError(f"{n_genes} genes have no room for so many edges. Lower edges_per_gene.")
    for draw in range(_MOST_DRAWS):
        chosen = rng.choice(places, n_edges + gained, replace=False)
        weights = rng.uniform(0.5, 1, chosen.size) * rng.choice([-1, 1], chosen.size)
        networks = np.zeros((2, n_genes * n_genes))
        networks[0, chosen[:n_edges]] = weights[:n_edges]
        networks[1, chosen[lost:]] = weights[lost:]
        square = networks[: options.conditions].reshape(-1, n_genes, n_genes)
        # Large dense networks have eigenvalues everywhere, so the margin narrows as draws fail.
        margin = 0.1 * min(1, 3000 / n_genes / (draw + 1))
        if not options.cyclic or np.abs(np.linalg.eigvals(square) - 1).min() > margin:
            return square
    raise OptionError("No such cyclic network has a steady state. Lower edges_per_gene.")


def _noise(options: SemSimulateOptions, n_samples: int, rng: np.random.Generator) -> Floats:
    n_genes = options.genes
    noise = rng.normal(size=(n_genes, n_samples))
    if options.confounders == "dense":
        noise += rng.normal(0, np.sqrt(2 / 3), (n_genes, 3)) @ rng.normal(size=(3, n_samples))
    if options.confounders == "paired":
        noise += rng.normal(0, np.sqrt(2), (n_genes, n_samples))[rng.permutation(n_genes) // 2]
    return np.asarray(noise * np.sqrt(options.noise))
