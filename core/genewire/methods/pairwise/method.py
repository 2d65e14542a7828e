"""The methods `correlation` and `mutual-information`."""

from typing import ClassVar, TypeVar

import numpy as np

from genewire.arrays import Ints
from genewire.data.findings import Finding, note
from genewire.data.prepared import Prepared
from genewire.errors import LimitError
from genewire.methods.method import Fitter, Method
from genewire.methods.pairwise.options import CorrelationOptions, InformationOptions, PairOptions
from genewire.methods.pairwise.pairs import Pairing
from genewire.resample.plan import Plan, ResampleOptions
from genewire.resample.series import draw_blocks
from genewire.resample.spectra import usual_inflation

Own = TypeVar("Own", bound=PairOptions)
_MOST_KEPT = 100_000_000
_GENES_FOR_CLR = 20


class Pairwise(Method[Own]):
    def settle(self, data: Prepared, options: Own, *, resampled: bool) -> tuple[Own, list[Finding]]:
        usual = max(5000, 10 * len(data.genes)) if resampled else 1_000_000
        options, findings = options.with_defaults(max_links=usual), []
        if (options.max_links or 0) < Pairing(data).n_pairs:
            text = f"Each fit keeps at most its {options.max_links:,} strongest links."
            findings.append(note("links", text))
        if (inflation := usual_inflation(data)) > 1.25:
            worth = round(data.values.shape[1] / inflation)
            text = f"Genes are smooth in time, so the samples count as {worth:,} independent ones."
            findings.append(note("times", text))
        return options, findings

    def plan(self, data: Prepared, options: Own, wishes: ResampleOptions) -> Plan:
        most = min(options.max_links or 0, Pairing(data).n_pairs)
        if most * wishes.resamples > _MOST_KEPT:
            raise LimitError(
                f"{wishes.resamples:,} resamples of {most:,} links would take too much memory. "
                f'Lower "resamples" or "max_links", until their product is {_MOST_KEPT:,} or less.'
            )
        return super().plan(data, options, wishes).model_copy(update={"shuffled_cost": 1.0})

    def memory(self, data: Prepared, options: Own) -> float:
        return 12.0 * data.values.nbytes + 200 * (options.max_links or 0)

    def draw(self, data: Prepared, options: Own, rng: np.random.Generator) -> Ints:
        return draw_blocks(data, rng)


class Correlation(Pairwise[CorrelationOptions]):
    name = "correlation"
    title = "Correlation"
    purpose = "Genes that rise and fall together, whether or not the link is direct."
    description = "pairwise correlation, at a threshold that allows for the number of pairs"
    meanings: ClassVar = {"weight": "Their correlation."}
    options = CorrelationOptions

    def seconds(self, data: Prepared, options: CorrelationOptions) -> float:
        n_samples = data.values.shape[1]
        pairs = Pairing(data).n_pairs * (2e-9 + 2e-11 * n_samples)
        inverse = 3e-10 * data.values.size * min(data.values.shape) * (options.measure == "partial")
        return float(0.0003 + 1e-8 * data.values.size + pairs + inverse)

    def fitter(self, data: Prepared, options: CorrelationOptions) -> Fitter:
        from genewire.methods.pairwise.correlation import CorrelationFitter

        return CorrelationFitter(data, options)


class Information(Pairwise[InformationOptions]):
    name = "mutual-information"
    title = "Mutual information"
    purpose = "Pairs that depend on each other in any way, with indirect links pruned."
    description = "the mutual information of each pair of genes, in bins of equal counts"
    citations = (
        "Faith et al. (2007), PLoS Biol 5:e8",
        "Margolin et al. (2006), BMC Bioinformatics 7(Suppl 1):S7",
    )
    meanings: ClassVar = {
        "weight": "Their mutual information in nats, with the sign of their rank correlation."
    }
    options = InformationOptions

    def settle(
        self, data: Prepared, options: InformationOptions, *, resampled: bool
    ) -> tuple[InformationOptions, list[Finding]]:
        n_genes, n_samples = data.values.shape
        # About eight samples in each cell of a pair's table.
        bins = int(np.clip(np.sqrt(n_samples / 8), 2, 8))
        if data.discrete:
            bins = min(16, max(np.unique(row).size for row in data.values))
        settled = options.with_defaults(bins=bins, clr=n_genes >= _GENES_FOR_CLR)
        return super().settle(data, settled, resampled=resampled)

    def seconds(self, data: Prepared, options: InformationOptions) -> float:
        cells = (options.bins or 2) ** 2 * (5e-10 + 3e-12 * data.values.shape[1])
        return float(0.0005 + 1e-8 * data.values.size + Pairing(data).n_pairs * (3e-9 + cells))

    def fitter(self, data: Prepared, options: InformationOptions) -> Fitter:
        from genewire.methods.pairwise.information import InformationFitter

        return InformationFitter(data, options)
