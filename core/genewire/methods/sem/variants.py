"""The methods beside stepwise-sem. They work on a few candidate regulators for each gene."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, TypeVar

import numpy as np

from genewire.arrays import Ints
from genewire.data.findings import Finding
from genewire.data.prepared import Prepared
from genewire.methods.sem.method import Sem
from genewire.methods.sem.options import (
    MOST_GENES_WITHOUT_CANDIDATES,
    SamplerOptions,
    ScreenedOptions,
)
from genewire.methods.sem.sources import CAI, THESIS
from genewire.resample.plan import Plan, ResampleOptions

if TYPE_CHECKING:
    from genewire.methods.sem.fitter import Search

Own = TypeVar("Own", bound=ScreenedOptions)

_MODEL = "a linear structural equation model"
_CHAINS = 4


class Screened(Sem[Own]):
    def settle(self, data: Prepared, options: Own, *, resampled: bool) -> tuple[Own, list[Finding]]:
        options, findings = super().settle(data, options, resampled=resampled)
        n_genes, most = len(data.genes), self.samples_of_a_condition(data, options) // 2
        usual = min(most, 30 if n_genes <= 200 else 12)
        if n_genes <= min(MOST_GENES_WITHOUT_CANDIDATES, most):
            usual = n_genes
        candidates = min(options.candidates or usual, n_genes - 1)
        return options.model_copy(update={"candidates": candidates}), findings

    def memory(self, data: Prepared, options: Own) -> float:
        blocks = 80.0 * len(data.genes) * (options.candidates or 1) ** 2
        return 1.5 * super().memory(data, options) + blocks


class Penalised(Screened[ScreenedOptions]):
    options = ScreenedOptions
    conditions: tuple[int, ...] = (2,)
    module = "penalised"

    def search(self) -> "Search":
        return getattr(import_module(f"genewire.methods.sem.{self.module}"), f"search_{self.name}")

    def seconds(self, data: Prepared, options: ScreenedOptions) -> float:
        return 3 * super().seconds(data, options)


class Sml(Penalised):
    name = "sml"
    title = "Structural equations, sparse likelihood (SML)"
    purpose = "Directed edges from genotypes in one condition, by an adaptive lasso."
    description = f"{_MODEL}, by sparsity-aware maximum likelihood"
    citations = (CAI,)
    conditions = (1,)


class Naive(Penalised):
    name = "naive"
    title = "Two conditions, fitted apart"
    purpose = "A baseline: sml in each condition, and the differences between the two."
    description = f"{_MODEL} for each condition, by sparsity-aware maximum likelihood"
    citations = Sml.citations


class Diffssem(Penalised):
    name = "diffssem"
    title = "Two conditions, convex fused lasso (DiffSSEM)"
    purpose = "Two networks and their differences, by proximal gradient steps."
    description = f"{_MODEL} for both conditions, by a convex fused lasso (DiffSSEM)"
    citations = (THESIS,)


class Fssem(Penalised):
    name = "fssem"
    title = "Two conditions, fused likelihood (FSSEM)"
    purpose = "A comparator: two networks and their differences, by fused sparse likelihood."
    description = f"{_MODEL} for both conditions, by fused sparse maximum likelihood (FSSEM)"
    citations = ("FSSEM, Bioinformatics (2019), and its R package fssemR",)


class Rednet(Penalised):
    name = "rednet"
    title = "Two conditions, two-stage lasso (ReDNet)"
    purpose = "A comparator: common and differential effects, from genes predicted by markers."
    description = f"{_MODEL} for both conditions, by a two-stage adaptive lasso (ReDNet)"
    citations = ("Ren and Zhang (2018), arXiv:1807.10173",)
    module = "rednet"


class Sampler(Screened[SamplerOptions]):
    """Its fits are chains on the whole data, and not resamples."""

    options = SamplerOptions
    resamples_individuals = False
    conditions: tuple[int, ...] = (2,)
    citations: tuple[str, ...] = (THESIS,)
    contrasts: ClassVar[list[list[float]]]
    """The combinations of an edge's weights that the prior draws towards 0."""
    meanings: ClassVar = Sem.meanings | {
        "confidence": "The posterior probability that the weight has this sign and is not "
        "negligible, or 0 if the genotypes do not confirm the edge.",
        "rhat": "Split R-hat of the weight over the chains. Above 1.1, they have not converged.",
    }

    def search(self) -> "Search":
        from genewire.methods.sem.samplers import search_neg

        return partial(search_neg, self.contrasts)

    def seconds(self, data: Prepared, options: SamplerOptions) -> float:
        n_genes, n_conditions = len(data.genes), self.conditions[0]
        free = n_conditions * (options.candidates or 1)
        row = 2e-6 + 1e-7 * free + 6e-9 * free**2 + n_conditions * 6e-11 * n_genes**2
        return super().seconds(data, options) + options.sweeps * n_genes * row

    def plan(self, data: Prepared, options: SamplerOptions, wishes: ResampleOptions) -> Plan:
        chains = wishes.resamples if "resamples" in wishes.model_fields_set else _CHAINS
        usual = int(np.clip(100 / self.seconds(data, options), 2, 20))
        shuffles = usual if wishes.shuffles is None else wishes.shuffles
        changes = {"resamples": chains, "shuffles": shuffles * (chains > 0)}
        plan = super().plan(data, options, wishes)
        return plan.model_copy(update=changes | {"shuffle_resamples": min(chains, 1)})

    def draw(self, data: Prepared, options: SamplerOptions, rng: np.random.Generator) -> Ints:
        return np.ones(data.values.shape[1], np.int64)


class Baneg(Sampler):
    name = "baneg"
    title = "Structural equations, Bayesian (BaNEG)"
    purpose = "Directed edges from genotypes in one condition, with posterior probabilities."
    description = f"{_MODEL}, by Gibbs sampling under a normal-exponential-gamma prior (BaNEG)"
    conditions = (1,)
    contrasts: ClassVar = [[1.0]]


class Rebda(Sampler):
    name = "rebda"
    title = "Two conditions, Bayesian (ReBDA)"
    purpose = "Two networks as a sparse mean and a sparse difference, with posterior probabilities."
    description = f"{_MODEL} for both conditions, by sampling their mean and difference (ReBDA)"
    contrasts: ClassVar = [[0.5, 0.5], [1.0, -1.0]]


class Bfdsem(Sampler):
    name = "bfdsem"
    title = "Two conditions, Bayesian fused (BFDSEM)"
    purpose = "Two sparse networks that differ in few edges, with posterior probabilities."
    description = f"{_MODEL} for both conditions, by Gibbs sampling under a fused prior (BFDSEM)"
    citations = ("Li et al. (2020), BMC Bioinformatics 21:12",)
    contrasts: ClassVar = [[1.0, 0.0], [0.0, 1.0], [1.0, -1.0]]
