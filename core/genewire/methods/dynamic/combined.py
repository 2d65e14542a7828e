"""The method `bayes-dynamic`: same-time links and lagged links together."""

from typing import TYPE_CHECKING, ClassVar

import numpy as np

from genewire.data.findings import Finding
from genewire.data.prepared import Prepared
from genewire.methods.bayes.method import Bayes
from genewire.methods.dynamic.checks import checked_timeline, findings_on
from genewire.methods.dynamic.method import (
    MURPHY,
    Dynamic,
    lagged_memory,
    lagged_seconds,
    linear_fitter,
)
from genewire.methods.dynamic.options import CombinedOptions, DynamicOptions
from genewire.methods.dynamic.tables import TABLE_MEANINGS, dynamic_tables
from genewire.methods.method import Fitter, Tables
from genewire.resample.series import surrogate

if TYPE_CHECKING:
    from genewire.network.network import Network

_MOST_GENES_WITH_RESTARTS = 50


class BayesDynamic(Bayes[CombinedOptions]):
    name = "bayes-dynamic"
    title = "Same-time and lagged links"
    purpose = "Both, for a time course that may be sampled too slowly for lags alone."
    description = (
        "a linear dynamic Bayesian network for lagged links, and a Bayesian network for the "
        "same-time links that the earlier time points do not explain"
    )
    citations = (*Bayes.citations, MURPHY)
    meanings: ClassVar = {
        **TABLE_MEANINGS,
        "weight": "Their correlation at this lag, given the target's other regulators.",
        "lag": "How many time points the source comes before the target; 0 is the same time.",
    }
    options = CombinedOptions

    def settle(
        self, data: Prepared, options: CombinedOptions, *, resampled: bool
    ) -> tuple[CombinedOptions, list[Finding]]:
        timeline = checked_timeline(data, options.lag)
        if resampled and len(data.genes) > _MOST_GENES_WITH_RESTARTS:
            # Here restarts add half to the time, and next to nothing to the accuracy.
            options = options.with_defaults(restarts=0)
        settled, findings = super().settle(data, options, resampled=resampled)
        use = "They count for the same-time links alone"
        return settled, findings + findings_on(timeline, data, options, use)

    def seconds(self, data: Prepared, options: CombinedOptions) -> float:
        return super().seconds(data, options) + lagged_seconds(data, options.lag)

    def memory(self, data: Prepared, options: CombinedOptions) -> float:
        return super().memory(data, options) + lagged_memory(data, options.lag)

    def fitter(self, data: Prepared, options: CombinedOptions) -> Fitter:
        from genewire.methods.bayes.fitter import BayesFitter
        from genewire.methods.dynamic.combined_fitter import CombinedFitter

        own = options.model_dump(exclude={"quantize", "sparsity"}) | {"score": "bic"}
        lagged = Dynamic().settle(data, DynamicOptions.parse(own), resampled=True)[0]
        return CombinedFitter(data, BayesFitter(data, options), linear_fitter(data, lagged))

    def shuffled(
        self, data: Prepared, options: CombinedOptions, rng: np.random.Generator
    ) -> Prepared:
        return surrogate(data, rng)

    def tables(self, network: "Network") -> Tables:
        return {**super().tables(network), **dynamic_tables(network)}

    def offers(self, network: "Network") -> list[str]:
        return [*super().offers(network), "curves"]
