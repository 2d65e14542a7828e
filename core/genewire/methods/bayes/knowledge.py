"""What is known beforehand: interventions, regulators, tiers, and required and forbidden edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np

from genewire.arrays import Bools, Ints
from genewire.data.findings import Finding, warning
from genewire.data.prepared import Prepared
from genewire.errors import OptionError
from genewire.methods.bayes.options import KnowledgeOptions


class Clamps(NamedTuple):
    """A sample in which a gene was acted on says nothing about that gene's own parents."""

    free: Bools  # (rows, samples): the samples that count; row 0 has them all
    row: Ints  # (genes,): genes acted on in the same samples share a row


def clamps_of(data: Prepared) -> Clamps:
    acted: dict[int, list[int]] = {}
    for gene, sample in sorted(data.perturbed):
        acted.setdefault(gene, []).append(sample)
    rows: dict[tuple[int, ...], int] = {(): 0}
    row = np.zeros(len(data.genes), np.int64)
    for gene, samples in acted.items():
        row[gene] = rows.setdefault(tuple(samples), len(rows))
    free = np.ones((len(rows), data.values.shape[1]), np.bool_)
    for clamped, index in rows.items():
        free[index, list(clamped)] = False
    return Clamps(free, row)


@dataclass(frozen=True)
class Knowledge:
    may_regulate: Bools
    tier: Ints  # -1 for a gene in no tier
    required: Ints  # (edges, 2)
    forbidden: Ints
    findings: list[Finding]

    def permits(self, sources: Ints, targets: Ints) -> Bools:
        """Whether each edge may exist. The arguments broadcast."""
        permitted: Bools = self.may_regulate[sources] & (sources != targets)
        if self.tier.max() > 0:
            permitted &= (self.tier[targets] < 0) | (self.tier[sources] <= self.tier[targets])
        if self.forbidden.size:
            permitted &= ~self._among(self.forbidden, sources, targets)
        return permitted

    def requires(self, sources: Ints, targets: Ints) -> Bools:
        if not self.required.size:
            return np.zeros(np.broadcast_shapes(sources.shape, targets.shape), np.bool_)
        return self._among(self.required, sources, targets)

    def _among(self, edges: Ints, sources: Ints, targets: Ints) -> Bools:
        n_genes = self.tier.size
        return np.isin(sources * n_genes + targets, edges[:, 0] * n_genes + edges[:, 1])


def knowledge_of(
    data: Prepared, options: KnowledgeOptions, wanted: Sequence[tuple[str, str]] = ()
) -> Knowledge:
    """Find the named genes, and refuse a set of constraints that no network can meet."""
    n_genes = len(data.genes)
    tier, absent = np.full(n_genes, -1), []
    for number, names in enumerate(options.tiers):
        rows, unmatched = data.index.match(names)
        absent += unmatched
        if twice := [row for row in rows if tier[row] >= 0]:
            raise OptionError(f"{data.labels[twice[0]]} is in two tiers. Keep it in one.")
        tier[rows] = number
    required = sorted({(data.row_of(a), data.row_of(b)) for a, b in wanted})
    forbidden = [
        (source, target)
        for a, b in options.forbidden
        for source in data.index.rows(a)
        for target in data.index.rows(b)
    ]
    absent += data.index.match(name for edge in options.forbidden for name in edge)[1]
    text = "These names in tiers or forbidden edges are not among the analysed genes:"
    knowledge = Knowledge(
        data.may_regulate(),
        tier,
        np.array(required, np.int64).reshape(-1, 2),
        np.array(forbidden, np.int64).reshape(-1, 2),
        [warning("knowledge", text, sorted(set(absent)))] if absent else [],
    )
    _refuse_contradictions(knowledge, required, set(forbidden), data.labels)
    return knowledge


def _refuse_contradictions(
    knowledge: Knowledge,
    required: list[tuple[int, int]],
    forbidden: set[tuple[int, int]],
    labels: list[str],
) -> None:
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for source, target in required:
        sorter.add(target, source)
        edge, tiers = f"{labels[source]} -> {labels[target]}", knowledge.tier[[source, target]] + 1
        if (source, target) in forbidden:
            raise OptionError(f"{edge} is both required and forbidden. Remove it from one list.")
        if not knowledge.may_regulate[source]:
            raise OptionError(
                f"{edge} is required, but {labels[source]} is not a regulator. Add it to the "
                "regulator list, or remove the edge."
            )
        if tiers[0] > tiers[1] > 0:
            raise OptionError(
                f"The constraints form a cycle: {edge} is required, but {labels[target]} (tier "
                f"{tiers[1]}) comes before {labels[source]} (tier {tiers[0]}). Change one of them."
            )
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = " -> ".join(labels[gene] for gene in error.args[1])
        raise OptionError(
            f"The required edges form a cycle: {cycle}. A Bayesian network cannot hold one; "
            "remove one of these edges."
        ) from None
