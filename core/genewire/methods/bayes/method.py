"""The method `bayes`: its defaults, its refusals and its cost."""

import math
from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np

from genewire.data.findings import Finding, note
from genewire.data.prepared import Prepared
from genewire.data.timeline import read_timeline, timeline_of
from genewire.errors import LimitError, OptionError, count
from genewire.methods.bayes.knowledge import Knowledge, clamps_of, knowledge_of
from genewire.methods.bayes.options import (
    RESTARTS_PER_BEST,
    BayesOptions,
    SameTimeOptions,
    ScoreOptions,
)
from genewire.methods.bayes.quantize import COPIES, refuse_continuous
from genewire.methods.method import Fitter, Method, Tables
from genewire.network.features import FEATURES
from genewire.resample.series import surrogate

if TYPE_CHECKING:
    from genewire.network.network import Network

# A bootstrap repeats samples, which strengthens chance likenesses, so edges cost more there.
_SPARSITY = 1.5
_CANDIDATES = 48
_MOST_GENES_WITHOUT_CANDIDATES = 200
_MOST_SCATTER_CELLS = 100_000_000
_SEARCH_COST = {"greedy": 0.2, "order": 1.0, "tabu": 1.2, "anneal": 6.0, "evolve": 12.0}


Scored = TypeVar("Scored", bound=ScoreOptions)
Static = TypeVar("Static", bound=BayesOptions)


class Bayes(Method[Static]):
    name = "bayes"
    title = "Bayesian network"
    purpose = "Direct links among independent samples, with a direction where the data shows one."
    description = "a Bayesian network, reduced to its equivalence class"
    citations: tuple[str, ...] = (
        "Friedman, Linial, Nachman and Pe'er (2000), J Comput Biol 7:601",
    )
    meanings: ClassVar = {"weight": "Their correlation, given the target's other regulators."}
    options: type[Any] = BayesOptions

    def preparation(self, options: BayesOptions) -> dict[str, object]:
        return {"scale": "discrete"} if options.quantize == "none" else {}

    def named_genes(self, options: SameTimeOptions) -> list[str]:
        return [name for group in (*options.required, *options.tiers) for name in group]

    def given_links(self, data: Prepared, options: SameTimeOptions) -> list[tuple[int, int]]:
        return [(data.row_of(source), data.row_of(target)) for source, target in options.required]

    def settle(
        self, data: Prepared, options: Static, *, resampled: bool
    ) -> tuple[Static, list[Finding]]:
        n_genes, n_samples = data.values.shape
        options, findings = settle_score(data, options)
        score, knowledge = options.score, knowledge_of(data, options, options.required)
        findings += knowledge.findings
        if data.perturbed:
            acted = sorted({data.labels[gene] for gene, _ in data.perturbed})
            text = f"Used the interventions on {count(len(acted), 'gene')} to direct edges."
            findings.append(note("perturbed", text, acted))
        most_required = _check_required(knowledge, options, data)
        # Three levels triple a table with each parent, where a regression gains one term.
        supported = int(math.log(n_samples, 3)) if score == "bdeu" else n_samples // 8
        usual = max(min(12, supported), 2, most_required)
        max_parents = min(options.max_parents or usual, n_genes - 1)
        sparsity = (_resampled_sparsity if resampled else _single_fit_sparsity)(n_samples)
        options = options.with_defaults(independent=not resampled or timeline_of(data) is None)
        settled = options.model_copy(
            update={
                "max_parents": max_parents,
                "sparsity": sparsity if options.sparsity is None else options.sparsity,
                "candidates": _candidates(
                    data, options, max_parents, gaussian=score != "bdeu", resampled=resampled
                ),
            }
        )
        if options.restarts is None:
            affordable = (0.01 if resampled else 1.0) / self._search_seconds(data, settled)
            restarts = int(min(2 if resampled else 20, affordable)) * (options.search == "order")
            settled = settled.model_copy(update={"restarts": restarts})
        return settled, findings

    def seconds(self, data: Prepared, options: Static) -> float:
        searches = 1 + max(options.restarts or 0, RESTARTS_PER_BEST * (options.best - 1)) / 2
        return 0.0005 + searches * self._search_seconds(data, options)

    def _search_seconds(self, data: Prepared, options: BayesOptions) -> float:
        """A formula and never a measurement, since the default restarts depend on it."""
        n_genes, n_samples = data.values.shape
        slots = options.candidates or n_genes
        per_gene = 2e-5 + 1.5e-7 * slots
        if options.score == "bdeu":
            per_gene += (
                n_samples
                * (COPIES if options.quantize == "bootstrap" else 1)
                * (1.5e-7 + 1e-9 * slots)
            )
        per_gene *= 1 if options.sparsity else 5
        scatter = 4e-11 * n_samples * slots * (slots if options.candidates else 1)
        return float(n_genes * (per_gene * _SEARCH_COST[options.search] + scatter))

    def memory(self, data: Prepared, options: Static) -> float:
        n_genes = len(data.genes)
        scatter = n_genes * (options.candidates + 1) ** 2 if options.candidates else n_genes**2
        return super().memory(data, options) + 8 * scatter + n_genes**2 / 4

    def shuffled(self, data: Prepared, options: Static, rng: np.random.Generator) -> Prepared:
        return surrogate(data, rng) if options.independent is False else data.shuffled(rng)

    def tables(self, network: "Network") -> Tables:
        return FEATURES

    def offers(self, network: "Network") -> list[str]:
        return ["model"]

    def fitter(self, data: Prepared, options: Static) -> Fitter:
        from genewire.methods.bayes.fitter import BayesFitter  # only those who fit load Numba

        return BayesFitter(data, options)


def settle_score(data: Prepared, options: Scored) -> tuple[Scored, list[Finding]]:
    score = options.score or ("bdeu" if data.discrete or options.quantize else "bic")
    if options.quantize and score != "bdeu":
        raise OptionError(f'The score {score} uses no levels. Leave out "quantize", or use bdeu.')
    quantize, findings = None, []
    if score == "bdeu":
        quantize = "none" if data.discrete else options.quantize or "quantile"
    if quantize == "none":
        refuse_continuous(data)
    if options.quantize not in {None, quantize}:
        findings.append(note("levels", "The values are states already, and were not quantized."))
    if quantize == "bootstrap" and timeline_of(data) is None:
        text = "The samples have no times, so the cuts come from resampling them singly."
        findings.append(note("levels", text))
    if options.smooth > 1:
        read_timeline(data.samples)
        text = f"Smoothed each series by a running median of {options.smooth} time points."
        findings.append(note("smooth", text))
    return options.model_copy(update={"score": score, "quantize": quantize}), findings


def _single_fit_sparsity(n_samples: int) -> float:
    """True edges gain in proportion to the samples, so with many a higher cost loses few."""
    return round(min(1, max(0.65, math.log(n_samples) / 7)), 2)


def _resampled_sparsity(n_samples: int) -> float:
    return round(_SPARSITY * repeat_factor(n_samples), 2)


def repeat_factor(n_samples: int) -> float:
    """A resample holds about 63% of the samples, and a small family uses up three of those. Chance
    gains grow by the ratio, which matters below 40 samples."""
    distinct = 0.632 * n_samples
    return min(3, distinct / (distinct - 3))


def _check_required(knowledge: Knowledge, options: BayesOptions, data: Prepared) -> int:
    """The most parents that any gene is required to have."""
    for gene, parents in Counter(knowledge.required[:, 1].tolist()).most_common(1):
        if parents > (options.max_parents or 30):
            raise OptionError(
                f"{data.labels[gene]} has {parents} required parents, more than "
                f'"max_parents" allows ({options.max_parents or 30}). Change one of the two.'
            )
        return parents
    return 0


def _candidates(
    data: Prepared, options: BayesOptions, max_parents: int, *, gaussian: bool, resampled: bool
) -> int:
    """How many candidates each gene gets, or 0 for all."""
    n_genes = len(data.genes)
    whole = n_genes**2 * (len(clamps_of(data).free) if gaussian else 1)
    size = options.candidates
    if size is None:
        # Greedy search and single fits can afford every candidate for longer.
        quick = options.search == "greedy" or not resampled
        most = _MOST_GENES_WITHOUT_CANDIDATES * (5 if quick else 1)
        size = _CANDIDATES if n_genes > most or whole > _MOST_SCATTER_CELLS / 25 else 0
    size = max(size, max_parents) if size else 0
    size = size if size < n_genes - 1 else 0
    if (n_genes * (size + 1) ** 2 if size else whole) > _MOST_SCATTER_CELLS:
        raise LimitError(
            f"{size or 'All'} candidates for each of {n_genes:,} genes would take too much memory. "
            f'Leave out "candidates", or set it to {_CANDIDATES}.'
        )
    return size
