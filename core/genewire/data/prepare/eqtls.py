"""Each gene's markers: from the eQTL table, from their names, or from a scan near the gene."""

from collections import defaultdict
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from genewire.arrays import Floats, Ints
from genewire.data.dataset import Columns, Dataset
from genewire.data.findings import note, warning
from genewire.data.genotypes import Genotypes
from genewire.data.names import NameIndex, numbered_apart
from genewire.data.positions import as_places, position_columns
from genewire.data.prepare.conditions import condition_key
from genewire.data.prepare.draft import Draft
from genewire.data.prepare.genes import described, unversioned
from genewire.data.prepare.marker_names import find_markers, marker_places
from genewire.data.prepare.markers import filled_dosages, find_individuals, match_samples, varies
from genewire.data.prepared import Prepared
from genewire.errors import DataError, count, some

MOST_MARKERS_OF_A_GENE = 5
_LARGEST_P, _LARGEST_P_IN_WINDOW = 1e-4, 0.01
# A further marker of a gene must have this share of its variance apart from the stronger ones.
_LEAST_NEW = 0.05
_LEAST_CHI_SQUARE = 3.84  # p = 0.05


class Eqtls:
    """Found for every gene before the genes are chosen, since the choice depends on them."""

    def __init__(
        self, draft: Draft, dataset: Dataset, genotypes: Genotypes, window: int | None
    ) -> None:
        self._draft, self._dataset = draft, dataset
        self._genotypes, self._columns = match_samples(draft.samples, genotypes)
        conditions = draft.samples.get("condition", pd.Series("", draft.samples.index))
        groups = np.asarray(pd.get_dummies(conditions.map(condition_key)), np.float64)
        self._groups = groups / np.linalg.norm(groups, axis=0)
        self._useless: set[str] = set()
        self._rows: dict[str, list[int]] = {}
        self._fits: list[float] = []
        self.strengths = np.zeros(len(draft.genes))
        """The squared correlation of each gene with its best marker."""
        if dataset.companions.eqtl is not None:
            self._take_table(dataset.companions.eqtl)
        elif not self._scan(window):
            self._take_names()
        if not self._rows:
            raise DataError(
                "No gene has an eQTL whose marker varies between the samples. Check the eQTL "
                "table or the positions, and that the genotypes belong to these samples."
            )

    def added_to(self, data: Prepared) -> Prepared:
        names, findings = self._genotypes.markers, list(data.findings)
        used = {row for gene in data.genes for row in self._rows.get(gene, [])}
        if not used:
            raise DataError("None of the analysed genes has an eQTL. Choose genes that have one.")
        rows = np.array(sorted(used, key=self._marker_key))
        place = {row: index for index, row in enumerate(rows.tolist())}
        eqtls = [[place[row] for row in self._rows.get(gene, [])] for gene in data.genes]
        if missing := int(np.isnan(self._genotypes.values[np.ix_(rows, self._columns)]).sum()):
            text = f"Filled {count(missing, 'missing genotype')} with the marker's mean."
            findings.append(note("genotypes", text))
        if self._useless:
            text = f"Set aside {count(len(self._useless), 'marker')}: constant, or mostly missing."
            findings.append(note("genotypes", text, sorted(self._useless)))
        if lacking := [gene for gene, own in zip(data.labels, eqtls, strict=True) if not own]:
            text = (
                f"Found no eQTL for {count(len(lacking), 'gene')}. Such a gene can be a target; "
                "as a source it is confirmed only through the markers of its own regulators."
            )
            findings.append(note("eqtl", text, lacking))
        if self._seem_unrelated():
            text = (
                "The genes follow their markers no better than chance would have it. Check that "
                "the genotypes carry the right sample names, and that the eQTL table is right."
            )
            findings.append(warning("eqtl", text))
        return replace(
            data,
            dosages=filled_dosages(self._genotypes, rows, self._columns),
            markers=numbered_apart([names[row] for row in rows]),
            eqtls=eqtls,
            findings=findings,
        )

    def _seem_unrelated(self) -> bool:
        """Where a marker has no effect, its squared correlation is about 1 / samples."""
        return bool(np.quantile(self._fits, 0.75) * len(self._columns) < _LEAST_CHI_SQUARE)

    def _marker_key(self, row: int) -> tuple[str, bytes]:
        return self._genotypes.markers[row], self._genotypes.values[row, self._columns].tobytes()

    def _gene_index(self) -> NameIndex:
        genes = self._draft.genes
        ids = list(genes["row_id"])
        return NameIndex(list(genes["id"]), ids, list(genes["symbol"]), list(map(unversioned, ids)))

    def _take_table(self, table: Columns) -> None:
        genes, places = self._gene_index(), self._dataset.companions.markers
        of_markers, of_genes = self._cis_pairs(table)
        markers = find_markers(of_markers, self._genotypes, places)
        if not any(markers) and any(swapped := find_markers(of_genes, self._genotypes, places)):
            of_markers, of_genes, markers = of_genes, of_markers, swapped
        found, no_marker, no_gene = defaultdict(set), set(), set()
        for marker, gene, rows in zip(of_markers, of_genes, markers, strict=True):
            targets = genes.rows(gene) or genes.rows(unversioned(gene))
            no_marker |= {marker} if marker and not rows else set()
            no_gene |= {gene} if gene and not targets else set()
            for target in targets if rows else []:
                found[target].update(rows)
        if not found:
            raise DataError(
                f"No row of the eQTL table names both a marker and a gene of the data. It has "
                f"{of_markers[0]} and {of_genes[0]}; the genotypes have "
                f"{some(self._genotypes.markers, 2)}, and the matrix "
                f"{some(self._draft.genes['id'], 2)}. Use the same kinds of name."
            )
        for names, noun, where in ((no_marker, "marker", "genotypes"), (no_gene, "gene", "data")):
            if names:
                text = f"The eQTL table has {count(len(names), noun)} not found in the {where}:"
                self._draft.warn("eqtl", text, sorted(names))
        for target, own in found.items():
            self._keep(target, sorted(own, key=self._marker_key))

    def _cis_pairs(self, table: Columns) -> tuple[list[str], list[str]]:
        """A trans-eQTL acts through another gene. Taken as direct, it would hide that edge."""
        if "kind" not in table:
            return table["marker"], table["gene"]
        cis = [kind == "cis" for kind in table["kind"]]
        if not any(cis):
            raise DataError("Every row of the eQTL table is trans. List each gene's cis-eQTLs.")
        text = f"Set aside {count(cis.count(False), 'row')} of the eQTL table: marked as trans."
        self._draft.note("eqtl", text)
        return list(compress(table["marker"], cis)), list(compress(table["gene"], cis))

    def _take_names(self) -> None:
        genes = self._gene_index()
        found = defaultdict(list)
        for row, marker in enumerate(self._genotypes.markers):
            for gene in genes.rows(marker):
                found[gene].append(row)
        if not found:
            raise DataError(
                "Nothing says which marker acts on which gene. Add an eQTL table (marker, gene), "
                "or the positions of both the genes (in the annotation) and the markers."
            )
        self._draft.note("eqtl", "Took each marker to act on the gene that it is named after.")
        for gene, own in found.items():
            self._keep(gene, sorted(own, key=self._marker_key))

    def _keep(self, gene: int, rows: list[int]) -> None:
        """Take the gene's markers in turn, each the one that explains most of what is left."""
        markers, left = self._standardised(np.array(rows)), self._expression(gene)
        usable = markers.any(axis=1)
        self._useless |= {self._genotypes.markers[row] for row in np.array(rows)[~usable]}
        shares = (markers @ left) ** 2
        self.strengths[gene] = shares.max()
        self._fits += [shares[usable].mean()] if usable.any() else []
        for _ in range(min(len(rows), MOST_MARKERS_OF_A_GENE)):
            new = (markers**2).sum(axis=1)
            gains = np.where(new > _LEAST_NEW, (markers @ left) ** 2 / np.maximum(new, 1e-9), -1)
            best = int(gains.round(9).argmax())
            if gains[best] < 0:
                break
            self._rows.setdefault(self._draft.genes["id"][gene], []).append(rows[best])
            markers -= np.outer(markers @ markers[best], markers[best] / new[best])

    def _scan(self, window: int | None) -> bool:
        """Give each gene its best marker nearby, if that is significant. False if no positions."""
        from scipy.special import betainc  # slow to import, and seldom needed

        genes = self._gene_places()
        markers = marker_places(self._genotypes, self._dataset.companions.markers)
        if genes is None or markers is None:
            return False
        if window is None:
            window = int(np.clip(round(markers["start"].max() / 100, -4), 20_000, 1_000_000))
        # The samples of one individual repeat its genotype, and count once.
        freedom = int(find_individuals(self._draft.samples.to_dict("list")).max()) - 1
        for chromosome, on_it in markers.groupby("chromosome"):
            on_it = on_it.sort_values(["start", "name"])
            rows, starts = on_it.index.to_numpy(), on_it["start"].to_numpy()
            dosages = self._standardised(rows)
            for gene in genes[genes["chromosome"] == chromosome].itertuples():
                low, high = starts.searchsorted([gene.start - window, gene.end + window + 0.5])
                shares = ((dosages[low:high] @ self._expression(gene.Index)) ** 2).round(9)
                p = betainc(freedom / 2, 0.5, max(1 - shares.max(initial=0), 0))
                if p < _LARGEST_P and p * shares.size < _LARGEST_P_IN_WINDOW:
                    self._keep(gene.Index, [int(rows[low + shares.argmax()])])
        if not self._rows:
            raise DataError(
                f"No gene has a significant marker within {window:,} bases. Check that genes and "
                'markers use one assembly, widen "cis_window", or add an eQTL table.'
            )
        text = f"Found a cis-eQTL for {count(len(self._rows), 'gene')}: the best marker within"
        self._draft.note("eqtl", f"{text} {window:,} bases, where p < {_LARGEST_P:g}.")
        return True

    def _gene_places(self) -> pd.DataFrame | None:
        table = position_columns(described(self._draft, self._dataset))
        return as_places(table).dropna() if table else None

    def _standardised(self, rows: Ints) -> Floats:
        dosages = filled_dosages(self._genotypes, rows, self._columns)
        return self._within_conditions(dosages * varies(dosages)[:, None])

    def _expression(self, gene: int) -> Floats:
        values = self._draft.values[gene]
        return self._within_conditions(np.where(np.isnan(values), np.nanmean(values), values))

    def _within_conditions(self, values: Floats) -> Floats:
        """Centred in each condition, and of length 1, or 0 if nothing is left."""
        centred = values - values @ self._groups @ self._groups.T
        length, before = (np.linalg.norm(v, axis=-1, keepdims=True) for v in (centred, values))
        return np.asarray(centred / np.where(length > 1e-9 * before, length, np.inf))
