"""What the structural equation methods share: their defaults, their refusals and their tables."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from genewire.arrays import Floats, Ints
from genewire.data.findings import Finding, note, warning
from genewire.data.limits import MAX_SEM_GENES, MIN_SAMPLES
from genewire.data.prepare.options import Design
from genewire.data.prepared import Prepared
from genewire.errors import DataError, LimitError, OptionError, some
from genewire.methods.method import Fitter, Method, Tables
from genewire.methods.sem import design
from genewire.methods.sem.evidence import eqtl_table, linked_table
from genewire.methods.sem.options import SemOptions
from genewire.methods.sem.sources import CAI, THESIS
from genewire.methods.sem.table import edge_table, shuffled_shares
from genewire.methods.sem.verdict import remarks, verdict
from genewire.network.loops import LOOPS_MEANING, loop_table
from genewire.network.record import Record
from genewire.resample.edges import Edges
from genewire.resample.plan import Plan, ResampleOptions

if TYPE_CHECKING:
    from genewire.methods.sem.fitter import Search
    from genewire.network.network import Network

Own = TypeVar("Own", bound=SemOptions)

# The default run is sized to about this many seconds of one core.
_BUDGET = 240.0
_SHUFFLE_RESAMPLES = 8
_COSTLY = 100_000
# A resample repeats samples, which among many genes makes hosts of chance edges.
_WIDE_SPARSITY = 1.25


class Sem(Method[Own]):
    conditions: tuple[int, ...]
    """How many conditions the method can model."""
    resamples_individuals = True
    meanings: ClassVar = {
        "confidence": "The share of resamples in which the edge is found and, with genotypes, "
        "confirmed through them.",
        "weight": "The change in the target for one unit of the source. Without genotypes, their "
        "correlation given their other regulators.",
        "loops": LOOPS_MEANING,
        "weight_1": "The weight in the first condition.",
        "weight_2": "The weight in the second condition.",
        "change": "The confidence that the two weights differ.",
        "change_chance": "Of the differences this sure or surer, the share that shuffled "
        "conditions yield too.",
        "unconfirmed": "The share in which the edge is found, but the genotypes do not confirm it.",
    }

    @abstractmethod
    def search(self) -> "Search":
        """Imported on demand, as only those who fit should load Numba."""

    def joint(self, data: Prepared, options: Own) -> bool:
        return 2 in self.conditions and len(data.conditions) == 2 and not options.pooled

    def preparation(self, options: Own) -> dict[str, object]:
        if 2 not in self.conditions and len(options.compare) == 2:
            raise OptionError(
                f'{self.name} models one condition. Leave out "compare", or use stepwise-sem.'
            )
        pooled = options.pooled or 2 not in self.conditions
        return {"design": Design(compare=[] if pooled else options.compare, pooled=pooled)}

    def settle(self, data: Prepared, options: Own, *, resampled: bool) -> tuple[Own, list[Finding]]:
        n_genes, joint = len(data.genes), self.joint(data, options)
        if n_genes > MAX_SEM_GENES:
            raise LimitError(
                f"{n_genes:,} genes are more than the limit of {MAX_SEM_GENES:,} for a structural "
                'equation model. Lower "max_genes", or give a shorter gene list.'
            )
        if not joint and 1 not in self.conditions:
            raise OptionError(self._needs_two(data))
        n_samples = self.samples_of_a_condition(data, options)
        if joint and n_samples < MIN_SAMPLES:
            raise DataError(
                f"To compare {' and '.join(data.conditions)}, each needs at least {MIN_SAMPLES} "
                'samples, not counting replicates. Add samples, or set "compare" to none for one '
                "network from them all."
            )
        usual = max(1, min(20, n_samples // 5))
        wide = resampled and self.resamples_individuals and n_genes > n_samples
        settled = {
            "compare": data.conditions if joint else options.compare,
            "max_parents": min(options.max_parents or usual, n_genes - 1),
            "sparsity": options.sparsity or (_WIDE_SPARSITY if wide else 1.0),
        }
        return options.model_copy(update=settled), self._findings(data, options)

    def samples_of_a_condition(self, data: Prepared, options: Own) -> int:
        """Replicates count once."""
        joint = self.joint(data, options)
        first = np.unique(design.units_of(data, joint=joint), return_index=True)[1]
        if joint:
            return int(np.bincount(design.conditions_of(data)[first], minlength=2).min())
        return first.size

    def _needs_two(self, data: Prepared) -> str:
        start = f"{self.name} compares two conditions"
        if len(data.conditions) > 2:
            return (
                f"{start}, but there are {len(data.conditions)}: {some(data.conditions, 8)}. "
                f'Choose two with "compare", such as compare={",".join(data.conditions[:2])}.'
            )
        if len(data.conditions) == 2:
            return f'{start}, and cannot pool them. Leave out "compare", or use stepwise-sem.'
        return (
            f'{start}. Add a sample sheet whose column "condition" has two values, or use '
            "stepwise-sem for one condition."
        )

    def _findings(self, data: Prepared, options: Own) -> list[Finding]:
        findings = []
        if self.joint(data, options):
            text = "Condition 1 is {}, and condition 2 is {}.".format(*data.conditions)
            findings.append(note("conditions", text))
        elif len(data.conditions) > 1:
            switch = "" if 2 in self.conditions else "use stepwise-sem and "
            text = (
                f"Pooled {len(data.conditions)} conditions, each centred on its own mean. To "
                f'compare two, {switch}name them in "compare".'
            )
            findings.append(note("conditions", text))
        findings += design.unused_columns(data)
        units = int(design.units_of(data, joint=self.joint(data, options)).max()) + 1
        if units < data.values.shape[1]:
            text = f"Averaged each individual's replicates, which leaves {units:,} samples."
            findings.append(note("samples", text))
        if design.individuals_of(data).max() + 1 < units:
            findings.append(
                note("samples", "The samples of one individual are resampled together.")
            )
        if data.dosages is None:
            text = (
                "Without genotypes, links have no direction and cannot be confirmed: two genes "
                "with a hidden common cause may appear linked."
            )
            findings.append(warning("genotypes", text))
        return findings

    def seconds(self, data: Prepared, options: Own) -> float:
        """A formula and never a measurement, since the default resamples depend on it."""
        n_genes = len(data.genes)
        one = 3e-3 + 4e-5 * n_genes + 1.3e-6 * n_genes**2 + 2e-10 * n_genes**3
        one += 2e-10 * n_genes**2 * self.samples_of_a_condition(data, options)
        return one * (2.3 if self.joint(data, options) else 1)

    def memory(self, data: Prepared, options: Own) -> float:
        squares = (14 + 3 * max([1, *map(len, data.eqtls)])) * (1 + self.joint(data, options))
        return 3 * super().memory(data, options) + 8.0 * squares * len(data.genes) ** 2

    def plan(self, data: Prepared, options: Own, wishes: ResampleOptions) -> Plan:
        affordable = _BUDGET / self.seconds(data, options)
        joint = self.joint(data, options)
        # Many samples make shuffled fits dense and slow, but real edges sure, so fewer will do.
        costly = joint and len(data.genes) * self.samples_of_a_condition(data, options) > _COSTLY
        resamples = wishes.resamples
        if "resamples" not in wishes.model_fields_set:
            resamples = int(np.clip(affordable // 25 * 10, 30, 60 if costly else 100))
        # It takes 20 shuffles to vouch for a single edge, and 7 for three. Their fits are slow,
        # as the model explains co-expression with many edges.
        spare = affordable / 20 / (1 + joint) // _SHUFFLE_RESAMPLES
        shuffles = int(np.clip(spare, 7, 25)) if wishes.shuffles is None else wishes.shuffles
        return Plan(
            resamples=resamples,
            seed=wishes.seed,
            shuffles=shuffles if resamples else 0,
            shuffle_resamples=min(resamples, _SHUFFLE_RESAMPLES // (2 if costly else 1)),
            shuffled_cost=5.0 if joint else 1.0,
        )

    def draw(self, data: Prepared, options: Own, rng: np.random.Generator) -> Ints:
        return design.draw_individuals(data, rng)

    def shuffled(self, data: Prepared, options: Own, rng: np.random.Generator) -> Prepared:
        return design.shuffled(data, rng, joint=self.joint(data, options))

    def fitter(self, data: Prepared, options: Own) -> Fitter:
        from genewire.methods.sem.fitter import NullFitter, SemFitter

        fitter = SemFitter(data, options, self.search(), joint=self.joint(data, options))
        if isinstance(data, design.Shuffled) and data.relabelled:
            return NullFitter(
                fitter, SemFitter(data.relabelled, options, self.search(), joint=True)
            )
        return fitter

    def links(self, data: Prepared, record: Record, fits: Edges) -> pd.DataFrame:
        joint = self.joint(data, self.options.parse(record.options))
        return edge_table(fits, record.plan, joint=joint)

    def shuffled_confidences(self, network: "Network") -> Floats:
        return shuffled_shares(network.fits, network.record.plan)

    def tables(self, network: "Network") -> Tables:
        joint = self.joint(network.data, self.options.parse(network.record.options))
        tables: dict[str, Any] = {"differences": _differences} if joint else {}
        if network.data.dosages is not None:
            tables |= {"unconfirmed": _unconfirmed, "eqtls": eqtl_table, "linked": linked_table}
            tables["loops"] = loop_table
        return tables

    def offers(self, network: "Network") -> list[str]:
        return ["genotypes"] * (network.data.dosages is not None)

    def remarks(self, network: "Network") -> list[str]:
        return remarks(network)

    def verdict(self, network: "Network") -> str:
        return verdict(network)


def _differences(network: "Network") -> pd.DataFrame:
    changed = network.links[network.links["change"] > 0]
    return changed.sort_values("change", ascending=False, kind="stable", ignore_index=True)


def _unconfirmed(network: "Network") -> pd.DataFrame:
    """Edges that the model fits but the genotypes do not confirm."""
    links, plan = network.links, network.record.plan
    if not plan.resamples:
        return edge_table(network.fits, plan, joint="change" in links, confirmed=False)
    doubtful = links[links["unconfirmed"] > links["confidence"]]
    return doubtful.sort_values("unconfirmed", ascending=False, kind="stable", ignore_index=True)


class Stepwise(Sem[SemOptions]):
    name = "stepwise-sem"
    title = "Structural equations, stepwise"
    purpose = "Directed edges and feedback from genotypes, and what differs between two conditions."
    description = (
        "genewire's stepwise search, on the extended BIC, of a linear structural equation model"
    )
    citations = (CAI, THESIS)
    options = SemOptions
    conditions = (1, 2)

    def search(self) -> "Search":
        from genewire.methods.sem.fitter import search_stepwise

        return search_stepwise
