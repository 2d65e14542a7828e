"""Random Bayesian networks, and samples from them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from genewire.arrays import Floats, Ints
from genewire.data import limits
from genewire.data.dataset import Companions, Dataset
from genewire.errors import OptionError
from genewire.options import Options, refuse_unknown

_MOST_DISCRETE_PARENTS = 3
_KNOCKED_OUT = -3.0


class SimulateOptions(Options, frozen=True):
    model: Literal["gaussian", "discrete"] = "gaussian"
    genes: int = Field(100, ge=2, le=limits.MAX_ANALYSED_GENES)
    samples: int = Field(100, ge=1)
    edges_per_gene: float = Field(1.5, ge=0, le=10)
    knockouts: int = Field(0, ge=0)
    seed: int = Field(0, ge=0)


@dataclass(frozen=True, eq=False)
class Simulation:
    data: Dataset
    truth: pd.DataFrame
    """The network, as `source` and `target`."""

    def save(self, folder: Path) -> None:
        """Write expression.tsv, samples.tsv, truth.tsv and, if there is a list, regulators.txt."""
        folder.mkdir(parents=True, exist_ok=True)
        self.data.to_frame().to_csv(folder / "expression.tsv", sep="\t", float_format="%.6g")
        pd.DataFrame(self.data.companions.samples).to_csv(
            folder / "samples.tsv", sep="\t", index=False
        )
        self.truth.to_csv(folder / "truth.tsv", sep="\t", index=False)
        if listed := self.data.companions.regulators:
            (folder / "regulators.txt").write_text("\n".join(listed) + "\n")


def simulate_bayes(**settings: Any) -> Simulation:
    """Draw a random acyclic network, and samples from it.

    Parameters
    ----------
    model
        `gaussian`: linear, with weights of +-0.25 to 1, noise variances of 0.5 to 2, and each gene
        scaled to unit variance. `discrete`: three states, at most three parents, and rows of each
        table from a Dirichlet distribution of concentration 0.5.
    genes, samples, edges_per_gene, seed
        By default 100, 100, 1.5 and 0.
    knockouts
        How many of the samples have one gene held low, the genes taking turns.
    """
    refuse_unknown(settings, SimulateOptions)
    options = SimulateOptions.parse(settings)
    n_genes, n_samples = options.genes, options.samples
    limits.check_cells("The simulation", n_genes * n_samples)
    if options.knockouts > n_samples:
        raise OptionError(f"{options.knockouts} knockouts need as many samples. Raise samples.")
    rng = np.random.default_rng(options.seed)
    # Names are dealt at random, so that they say nothing about the order of the genes.
    numbers = rng.permutation(n_genes)
    names = gene_names(n_genes)[numbers]
    knocked = np.where(np.arange(n_samples) < options.knockouts, np.arange(n_samples) % n_genes, -1)
    values, edges = np.empty((n_genes, n_samples)), []
    for gene in range(n_genes):
        size = rng.binomial(gene, min(1, 2 * options.edges_per_gene / (n_genes - 1)))
        if options.model == "discrete":
            parents = rng.choice(gene, min(size, _MOST_DISCRETE_PARENTS), replace=False)
            values[gene] = np.where(knocked == gene, 0, _discrete_child(values[parents], rng))
        else:
            parents = rng.choice(gene, size, replace=False)
            values[gene] = _gaussian_child(values[parents], rng)
            values[gene, knocked == gene] = _KNOCKED_OUT + 0.1 * rng.normal(
                size=(knocked == gene).sum()
            )
        edges += [(names[parent], names[gene]) for parent in parents]
    samples = [f"sample{number + 1}" for number in range(n_samples)]
    sheet = {
        "sample": samples,
        "perturbed": [str(names[gene]) if gene >= 0 else "" for gene in knocked],
    }
    order = np.argsort(numbers)
    data = Dataset(
        values[order], names[order].tolist(), samples, "simulated", companions=Companions(sheet)
    )
    return Simulation(data, pd.DataFrame(sorted(edges), columns=["source", "target"], dtype=str))


def gene_names(n_genes: int) -> NDArray[np.str_]:
    return np.array([f"G{number + 1:0{len(str(n_genes))}d}" for number in range(n_genes)])


def _gaussian_child(parents: Floats, rng: np.random.Generator) -> Floats:
    weights = rng.uniform(0.25, 1, len(parents)) * rng.choice([-1, 1], len(parents))
    noise = rng.uniform(0.5, 2)
    child = weights @ parents + rng.normal(0, np.sqrt(noise), parents.shape[1])
    return np.asarray(child / np.sqrt(noise + weights @ weights))


def _discrete_child(parents: Floats, rng: np.random.Generator) -> Ints:
    table = rng.dirichlet(np.full(3, 0.5 if len(parents) else 5.0), 3 ** len(parents))
    rows = (3 ** np.arange(len(parents)) @ parents).astype(int)
    return np.asarray((rng.random((rows.size, 1)) > table.cumsum(axis=1)[rows, :2]).sum(axis=1))
