"""From values as read to a complete matrix on an analysable scale, with every step recorded."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from genewire.data.dataset import Dataset
from genewire.data.names import NameIndex
from genewire.data.prepare import filters, genes, markers, samples
from genewire.data.prepare.adjust import adjust
from genewire.data.prepare.conditions import choose_conditions
from genewire.data.prepare.draft import Draft
from genewire.data.prepare.eqtls import Eqtls
from genewire.data.prepare.impute import impute
from genewire.data.prepare.options import PrepareOptions
from genewire.data.prepare.perturbed import perturbations
from genewire.data.prepare.transform import transform
from genewire.data.prepared import Prepared
from genewire.errors import DataError, count
from genewire.threads import single_threaded


def prepare(dataset: Dataset, options: PrepareOptions, wanted: Sequence[str] = ()) -> Prepared:
    """`dataset` is not changed. The `wanted` genes are kept however little they vary."""
    table, named, unmatched = samples.sample_table(dataset)
    rows = pd.DataFrame({"id": dataset.genes, "symbol": genes.gene_symbols(dataset)}, dtype=object)
    findings = [
        finding
        for finding in dataset.findings
        if finding.topic != "platform" or dataset.companions.annotation is None
    ]
    draft = Draft(dataset.values, rows, table, options.scale or dataset.scale, findings)
    with single_threaded():
        samples.choose_samples(draft, named, unmatched, options.where)
        genotypes = dataset.companions.genotypes
        if genotypes is not None:
            markers.match_samples(table, genotypes)
        elif dataset.companions.eqtl or dataset.companions.markers:
            text = "Without genotypes, the eQTLs and markers are not used. Add the genotypes."
            draft.warn("genotypes", text)
        if options.design:
            choose_conditions(draft, dataset, options.design)
            if genotypes is not None:
                markers.keep_genotyped_samples(draft, dataset, genotypes)
        samples.refuse_too_few(draft, dataset)
        genes.mark_genes(draft, dataset, wanted)
        filters.sort_canonically(draft)
        genes.drop_controls(draft)
        filters.drop_mostly_missing(draft, options.max_missing)
        samples.refuse_too_few(draft, dataset)
        # Before normalisation, which would make constant rows vary, and all alike.
        filters.drop_constant(draft)
        filters.drop_undetected(draft)
        filters.drop_copies(draft)
        _refuse_too_few_genes(draft, dataset)
        samples.warn_of_outliers(draft)
        transform(draft, options)
        genes.name_genes(draft, options)
        genes.merge_rows(draft, options)
        eqtls = None
        if options.design and genotypes is not None:
            eqtls = Eqtls(draft, dataset, genotypes, options.cis_window)
        genes.choose_genes(draft, dataset, options, eqtls.strengths if eqtls else None)
        filters.drop_constant(draft)
        _refuse_too_few_genes(draft, dataset)
        draft.take_genes(np.argsort(draft.genes["id"].to_numpy(str), kind="stable"))
        impute(draft, options.impute)
        adjust(draft, options.adjust)
        filters.drop_constant(draft)
        _refuse_too_few_genes(draft, dataset)
    samples.warn_of_few(draft)
    prepared = _finish(draft, dataset)
    return eqtls.added_to(prepared) if eqtls else prepared


def _refuse_too_few_genes(draft: Draft, dataset: Dataset) -> None:
    if len(draft.genes) < 2:
        lost = [
            f.text for f in draft.findings if f.text.startswith(("Set aside", "Kept", "Merged"))
        ]
        raise DataError(
            " ".join(
                [
                    f"{dataset.name} has {count(len(draft.genes), 'gene')} to analyse, and a "
                    "network needs at least 2.",
                    *lost,
                    "Add genes whose values vary between samples.",
                ]
            )
        )


def _finish(draft: Draft, dataset: Dataset) -> Prepared:
    ids = list(draft.genes["id"])
    labels = [symbol or name for name, symbol in zip(ids, draft.genes["symbol"], strict=True)]
    regulators = None
    if dataset.companions.regulators is not None:
        regulators = np.flatnonzero(draft.genes["regulator"]).tolist()
        if not regulators:
            raise DataError("Preparation set aside every regulator. List regulators that vary.")
        draft.note("lists", f"Only {count(len(regulators), 'regulator')} may be sources.")
    return Prepared(
        values=np.ascontiguousarray(draft.values),
        genes=ids,
        labels=labels,
        samples={str(key): list(cells) for key, cells in draft.samples.items()},
        discrete=draft.scale == "discrete",
        regulators=regulators,
        perturbed=perturbations(draft, NameIndex(ids, labels)),
        doubt=draft.genes["doubt"].tolist(),
        normalised=draft.normalised,
        covariates=draft.covariates,
        findings=draft.findings,
        filled=draft.filled,
        annotation=genes.described(draft, dataset),
        conditions=draft.conditions,
    )
