"""The method `ode`."""

from typing import TYPE_CHECKING, ClassVar

import numpy as np

from genewire.arrays import Ints
from genewire.data.findings import Finding, note
from genewire.data.prepared import Prepared
from genewire.errors import count
from genewire.methods.bayes.knowledge import knowledge_of
from genewire.methods.bayes.options import SparseOptions
from genewire.methods.dynamic.checks import checked_timeline, findings_on
from genewire.methods.dynamic.method import lagged_memory, lagged_seconds
from genewire.methods.dynamic.options import GapOptions
from genewire.methods.method import Fitter, Method, Tables
from genewire.network.loops import LOOPS_MEANING, loop_table
from genewire.resample.series import draw_blocks

if TYPE_CHECKING:
    from genewire.network.network import Network


class OdeOptions(SparseOptions, GapOptions, frozen=True):
    pass


class Ode(Method[OdeOptions]):
    name = "ode"
    title = "Differential equations"
    purpose = "What sets each gene's rate of change. The result can simulate a knockout."
    description = "sparse linear differential equations, fitted in their integral form"
    meanings: ClassVar = {
        "loops": LOOPS_MEANING,
        "weight": "The correlation of the source with the target's rate of change, given the "
        "target's own level and other regulators.",
    }
    options = OdeOptions

    def settle(
        self, data: Prepared, options: OdeOptions, *, resampled: bool
    ) -> tuple[OdeOptions, list[Finding]]:
        from genewire.methods.ode.equations import steady_samples

        timeline = checked_timeline(data)
        steady = steady_samples(data, timeline).size
        use = "Only those with a perturbed gene were used" if steady else "They were not used"
        findings = findings_on(timeline, data, options, use)
        if steady:
            text = f"Took {count(steady, 'perturbed sample')} with no time as steady states."
            findings.append(note("perturbed", text))
        most = max(2, min(8, (timeline.arrivals().size + steady) // 8))
        return options.with_defaults(max_parents=most), findings + knowledge_of(
            data, options
        ).findings

    def seconds(self, data: Prepared, options: OdeOptions) -> float:
        return lagged_seconds(data, 1)

    def memory(self, data: Prepared, options: OdeOptions) -> float:
        return lagged_memory(data, 1)

    def fitter(self, data: Prepared, options: OdeOptions) -> Fitter:
        from genewire.methods.ode.fitter import OdeFitter

        return OdeFitter(data, options)

    def draw(self, data: Prepared, options: OdeOptions, rng: np.random.Generator) -> Ints:
        return draw_blocks(data, rng, 1)

    def tables(self, network: "Network") -> Tables:
        return {"loops": loop_table}

    def offers(self, network: "Network") -> list[str]:
        return ["curves", "knockout"]
