"""Decide whether a table's rows or its columns are the genes."""

import re

from genewire.data.dataset import Dataset, Orientation
from genewire.data.findings import note, warning
from genewire.data.names import NameIndex
from genewire.data.symbols import is_symbol_heading
from genewire.data.tables.headings import is_sample_property
from genewire.errors import OptionError

_GENE = re.compile(
    r"ENS[A-Z]*[GT]\d+.*|Y[A-P][LR]\d{3}[WC].*|.*_at|ILMN_\d+|A_\d+_P\d+|AT[1-5CM]G\d+|FBgn\d+"
    r"|WBGene\d+|[NX][MR]_\d+.*|(gene|probe)[-_ ]?\w+",
    re.I,
)
_SAMPLE = re.compile(
    r"(GSM|SRR|ERR|SRX|TCGA-|GTEX-)[\w-]+|[ACGT]{12,}.*|.*\.(bam|cel)|(s|t)[-_ ]?\d+"
    r"|(sample|cell|patient|donor|subject|array|row|ind|mouse|ctrl|control|wt|day)[-_ .]?\d.*"
    r"|.*rep(licate)?[-_ ]?\d+",
    re.I,
)


def orient(table: Dataset, chosen: Orientation | None) -> Dataset:
    """Turn the table if the user, or the evidence of its names, says that it lies the other way."""
    if not table.swappable:
        if chosen not in {None, table.orientation}:
            raise OptionError(
                f'The format {table.format} fixes where the genes are. Leave out "orientation".'
            )
        return table
    if chosen:
        return table if chosen == table.orientation else table.transposed()
    # A reader turns a table only when its rows have no names, and so cannot be genes.
    settled = table.orientation == "genes-in-columns"
    lean = 1 if settled else _companion_evidence(table) or _name_evidence(table)
    turned = table.transposed() if lean < 0 else table
    if lean == 0 and len(table.genes) < 3 * len(table.samples):
        text = (
            "The names do not show whether genes are in rows or columns; rows were taken as genes. "
            'If they are samples, set "orientation" to genes-in-columns.'
        )
        return turned.with_findings(warning("orientation", text, turned.genes[:3]))
    if turned.orientation == "genes-in-columns":
        text = "Genes are in the columns of this table, and samples in its rows."
        return turned.with_findings(note("orientation", text, turned.genes[:3]))
    return turned


def _companion_evidence(table: Dataset) -> int:
    """Positive if the companions name the rows as genes, negative if the columns."""
    companions = table.companions
    samples = next(iter((companions.samples or {"": []}).values()))
    annotated = next(iter((companions.annotation or {"": []}).values()))
    genes = [*annotated, *(companions.genes or []), *(companions.regulators or [])]
    genes += (companions.eqtl or {}).get("gene", [])
    if not samples and not genes:
        return 0
    rows, columns = NameIndex(table.genes), NameIndex(table.samples)
    as_is = len(rows.match(genes)[0]) + len(columns.match(samples)[0])
    turned = len(columns.match(genes)[0]) + len(rows.match(samples)[0])
    return 0 if min(as_is, turned) else as_is - turned


def _name_evidence(table: Dataset) -> int:
    rows, columns = _gene_likeness(table.genes), _gene_likeness(table.samples)
    # Rows with the known names of samples count even against columns that are merely numbered.
    lean = rows - columns - (rows == -2 < columns)
    lean += 2 * any(is_symbol_heading(h) and h.lower() != "name" for h in table.gene_info)
    lean -= 2 * any(is_sample_property(heading) for heading in table.gene_info)
    lean += {"gene": 3, "sample": -2, "": 0}[table.rows_called]
    # Weak evidence does not outweigh the custom that genes are rows.
    return 0 if lean == -1 else lean


def _gene_likeness(names: list[str]) -> int:
    """From 2 for known kinds of gene identifier to -2 for known kinds of sample name."""
    names = sorted(names)[:: max(1, len(names) // 500)]
    for pattern, likeness in ((_GENE, 2), (_SAMPLE, -2)):
        if 2 * sum(pattern.fullmatch(name) is not None for name in names) > len(names):
            return likeness
    if all(re.fullmatch(r"[Gg]\d+", name) for name in names):
        return 1
    # Symbols differ in their letters; samples are mostly a few words, numbered.
    stems = {re.sub(r"[\d\W_]+", "", name) for name in names}
    if len(stems) > len(names) / 2 and all(len(name) < 16 for name in names):
        return 1
    return -1 if len(stems) <= len(names) / 3 and stems != {""} else 0
