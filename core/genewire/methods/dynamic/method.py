"""The method `dynamic`."""

import math
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from genewire.arrays import Ints
from genewire.data.findings import Finding
from genewire.data.prepared import Prepared
from genewire.methods.bayes.knowledge import knowledge_of
from genewire.methods.bayes.method import settle_score
from genewire.methods.bayes.smoothing import smoothed
from genewire.methods.dynamic.checks import checked_timeline, findings_on
from genewire.methods.dynamic.options import DynamicOptions
from genewire.methods.dynamic.tables import TABLE_MEANINGS, dynamic_tables
from genewire.methods.method import Fitter, Method, Tables
from genewire.resample.series import draw_blocks

if TYPE_CHECKING:
    from genewire.methods.dynamic.fitter import LinearFitter
    from genewire.network.network import Network

MURPHY = "Murphy and Mian (1999), Modelling gene expression data using dynamic Bayesian networks"


class Dynamic(Method[DynamicOptions]):
    name = "dynamic"
    title = "Dynamic Bayesian network"
    purpose = "What follows what in a time course, with feedback loops and hidden factors."
    description = "a dynamic Bayesian network, in which earlier time points explain each gene"
    citations = (MURPHY,)
    meanings: ClassVar = {
        **TABLE_MEANINGS,
        "weight": "The correlation of the target with the source's earlier value, given its own "
        "past and other regulators.",
        "lag": "How many time points the source comes before the target.",
    }
    options = DynamicOptions

    def preparation(self, options: DynamicOptions) -> dict[str, object]:
        return {"scale": "discrete"} if options.quantize == "none" else {}

    def settle(
        self, data: Prepared, options: DynamicOptions, *, resampled: bool
    ) -> tuple[DynamicOptions, list[Finding]]:
        timeline = checked_timeline(data, options.lag)
        options, findings = settle_score(data, options)
        steps = timeline.arrivals(options.lag).size
        supported = int(math.log(steps, options.levels)) - 1 if options.quantize else steps // 8
        settled = options.with_defaults(
            max_parents=max(2, min(8, supported)),
            hidden=0 if options.quantize else None,
        )
        findings += findings_on(timeline, data, options, "They were not used")
        return settled, [*findings, *knowledge_of(data, options).findings]

    def seconds(self, data: Prepared, options: DynamicOptions) -> float:
        return lagged_seconds(data, options.lag) * (8 if options.quantize == "bootstrap" else 1)

    def memory(self, data: Prepared, options: DynamicOptions) -> float:
        return lagged_memory(data, options.lag)

    def fitter(self, data: Prepared, options: DynamicOptions) -> Fitter:
        from genewire.methods.dynamic.fitter import DiscreteFitter

        linear = linear_fitter(data, options)
        if options.quantize:
            return DiscreteFitter(
                smoothed(data, options.smooth), linear, options.quantize, options.levels
            )
        return linear

    def draw(self, data: Prepared, options: DynamicOptions, rng: np.random.Generator) -> Ints:
        return draw_blocks(data, rng, options.lag)

    def tables(self, network: "Network") -> Tables:
        return dynamic_tables(network)

    def offers(self, network: "Network") -> list[str]:
        return ["curves"]


def lagged_seconds(data: Prepared, lag: int) -> float:
    n_genes, n_samples = data.values.shape
    pairs = min((n_genes * (3 + lag) + min(n_samples, 256)) ** 2, 2000 * n_genes + 300_000)
    return 0.0006 + 1e-5 * n_genes + pairs * (1e-9 + 3e-11 * n_samples)


def lagged_memory(data: Prepared, lag: int) -> float:
    return 8.0 * (4 + lag) * data.values.nbytes + 20_000 * len(data.genes)


def linear_fitter(data: Prepared, options: DynamicOptions) -> "LinearFitter":
    from genewire.methods.dynamic.equations import linear_transitions
    from genewire.methods.dynamic.fitter import LinearFitter  # only those who fit load Numba
    from genewire.methods.dynamic.regression import rules_of

    equations = linear_transitions(checked_timeline(data, options.lag), options.lag)
    rules = rules_of(data, options, equations)._replace(bge=options.score == "bge")
    data, em = smoothed(data, options.smooth), options.missing != "prepared"
    return LinearFitter(data, equations, rules, options.hidden, em=em)
