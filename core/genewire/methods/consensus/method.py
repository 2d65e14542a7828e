"""The method `consensus`."""

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import pandas as pd

from genewire.arrays import Floats, Ints
from genewire.data.findings import Finding, note
from genewire.data.prepared import Prepared
from genewire.data.timeline import timeline_of
from genewire.methods.bayes.method import Bayes
from genewire.methods.bayes.options import BayesOptions
from genewire.methods.consensus.bars import bars_of
from genewire.methods.consensus.chance import plan_for, shuffled
from genewire.methods.consensus.members import (
    bayes_options,
    described,
    member_names,
    members_of,
    settled_bayes,
)
from genewire.methods.consensus.options import ConsensusOptions
from genewire.methods.dynamic.checks import checked_timeline, findings_on, has_steps, without_lags
from genewire.methods.dynamic.method import lagged_memory, lagged_seconds
from genewire.methods.dynamic.options import LagOptions
from genewire.methods.dynamic.tables import TABLE_MEANINGS, dynamic_tables
from genewire.methods.method import Fitter, Method, Tables
from genewire.network.features import FEATURES
from genewire.network.record import Record
from genewire.resample.edges import Edges
from genewire.resample.plan import Plan, ResampleOptions

if TYPE_CHECKING:
    from genewire.methods.consensus.fitter import ConsensusFitter
    from genewire.network.network import Network

_BAYES = Bayes[BayesOptions]()


class Consensus(Method[ConsensusOptions]):
    name = "consensus"
    title = "Consensus of several methods"
    purpose = "The most accurate on most data. It uses times, knockouts and regulators if given."
    description = "a weighted consensus of several methods within each resample"
    citations = (*Bayes.citations, "Marbach et al. (2012), Nat Methods 9:796")
    meanings: ClassVar = {
        **TABLE_MEANINGS,
        "weight": "Their correlation, with what other genes explain taken out. For a lagged link, "
        "that of the earlier source with what the target's own past leaves over.",
        "lag": "How many time points the source comes before the target; 0 is the same time.",
        "support_bayes": "The Bayesian network holds this link.",
        "support_regression": "A sparse regression needs one of the genes to explain the other.",
        "support_correlation": "They correlate, with what many genes share taken out.",
        "support_dynamic": "The source's earlier level predicts the target.",
        "support_ode": "The source's level predicts the target's rate of change.",
        "support_perturbation": "The target responds when the source is perturbed.",
    }
    options = ConsensusOptions

    def named_genes(self, options: ConsensusOptions) -> list[str]:
        return _BAYES.named_genes(options)

    def given_links(self, data: Prepared, options: ConsensusOptions) -> list[tuple[int, int]]:
        return _BAYES.given_links(data, options)

    def settle(
        self, data: Prepared, options: ConsensusOptions, *, resampled: bool
    ) -> tuple[ConsensusOptions, list[Finding]]:
        from genewire.methods.consensus.density import correlation_weight, why

        bayes, findings = _BAYES.settle(data, bayes_options(data, options), resampled=resampled)
        if has_steps(data, options.lag):
            use = "They count for the same-time links alone"
            findings += findings_on(checked_timeline(data, options.lag), data, options, use)
        else:
            findings += without_lags(data, options)
        text = f"Combined {described(member_names(data, options.lag))}."
        if options.correlation_weight is None:
            weight = correlation_weight(data)
            options, text = (
                options.with_defaults(correlation_weight=weight),
                f"{text} {why(weight)}",
            )
        settled = options.with_defaults(
            max_parents=bayes.max_parents, independent=bayes.independent
        )
        return settled, [*findings, note("consensus", text)]

    def recorded(self, data: Prepared, options: ConsensusOptions) -> dict[str, Any]:
        """Without the settings that concern times, where there are none."""
        unused = set() if has_steps(data, options.lag) else set(LagOptions.model_fields)
        unused |= set() if timeline_of(data) else {"independent"}
        return options.model_dump(mode="json", exclude=unused)

    def seconds(self, data: Prepared, options: ConsensusOptions) -> float:
        lagged = 3 * lagged_seconds(data, options.lag) * has_steps(data, options.lag)
        return 1.5 * _BAYES.seconds(data, settled_bayes(data, options)) + lagged

    def memory(self, data: Prepared, options: ConsensusOptions) -> float:
        lagged = 2 * lagged_memory(data, options.lag) * has_steps(data, options.lag)
        return 1.5 * _BAYES.memory(data, settled_bayes(data, options)) + lagged

    def plan(self, data: Prepared, options: ConsensusOptions, wishes: ResampleOptions) -> Plan:
        return plan_for(data, wishes, lagged=has_steps(data, options.lag))

    def fitter(self, data: Prepared, options: ConsensusOptions) -> Fitter:
        from genewire.methods.consensus.fitter import ConsensusFitter  # loads Numba

        return ConsensusFitter(data, members_of(data, options))

    def fit(
        self,
        fitter: "ConsensusFitter",
        weights: Ints,
        rng: np.random.Generator,
        resample: int,
        resamples: int,
    ) -> Edges:
        return fitter.fit(weights, rng, bars_of(resample, resamples))

    def shuffled(
        self, data: Prepared, options: ConsensusOptions, rng: np.random.Generator
    ) -> Prepared:
        return shuffled(data, rng, in_time=has_steps(data, options.lag) or not options.independent)

    def links(self, data: Prepared, record: Record, fits: Edges) -> pd.DataFrame:
        table = super().links(data, record, fits)
        if data.perturbed:
            tested = table[["source", "target"]].isin(list(dict(data.perturbed))).any(axis=1)
            table["support_perturbation"] = table["support_perturbation"].where(tested)
        return table

    def shuffled_confidences(self, network: "Network") -> Floats:
        """Each count of few resamples stands for a range, over which its links are spread."""
        counted = np.sort(super().shuffled_confidences(network))
        offsets = (np.arange(counted.size) % 4 - 1.5) / 4 / network.record.plan.shuffle_resamples
        return np.minimum(counted + offsets, 1)

    def tables(self, network: "Network") -> Tables:
        return {**FEATURES, **(dynamic_tables(network) if _is_lagged(network) else {})}

    def offers(self, network: "Network") -> list[str]:
        return ["model", *["curves"] * _is_lagged(network)]


def _is_lagged(network: "Network") -> bool:
    return "lag" in network.record.options
