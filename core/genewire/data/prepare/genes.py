"""Which rows are analysed, and under what names."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from genewire.arrays import Floats
from genewire.data.companions import describing_columns
from genewire.data.dataset import Columns, Dataset
from genewire.data.limits import MAX_ANALYSED_GENES
from genewire.data.names import NameIndex, looks_like_date, numbered_apart
from genewire.data.prepare.draft import Draft
from genewire.data.prepare.options import PrepareOptions
from genewire.data.symbols import CONTROL, find_symbols
from genewire.errors import DataError, LimitError, count, some

_CONTROL = re.compile(
    r"AFFX-.*|ERCC-\d+|__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|(POS|NEG)_[A-H](\(.*)?"
    r"|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique"
    r"|DarkCorner|GE_BrightCorner|\([-+]\)\w+|ETG\d\d_\w+"
    r"|(?i:empty|blank|(grand )?total|sum|mean|average)"
)
# Where this share of named rows has its symbol in common with another, the rows are probes.
_PROBE_SHARE = 0.05
_LEAST_WITH_GENOTYPES = 500
_MARKS = ["listed", "regulator", "wanted"]


def gene_symbols(dataset: Dataset) -> list[str]:
    """Each row's symbol from the annotation, or else from the file; empty where there is none."""
    annotation = dataset.companions.annotation
    if annotation is None:
        return find_symbols(dataset.gene_info) or [""] * len(dataset.genes)
    found = _rows_in(annotation["id"], dataset.genes)
    if not any(found):
        raise DataError(
            f"The annotation names none of the matrix's rows. It has {some(annotation['id'], 3)}; "
            f"the matrix has {some(dataset.genes, 3)}. Use the annotation of the same platform."
        )
    symbols = annotation["symbol"]
    return ["///".join(sorted({symbols[row] for row in rows} - {""})) for rows in found]


def _rows_in(listed: list[str], ids: list[str]) -> list[list[int]]:
    index = NameIndex(listed, [unversioned(name) for name in listed])
    return [index.rows(gene) or index.rows(unversioned(gene)) for gene in ids]


def described(draft: Draft, dataset: Dataset) -> Columns:
    """What the matrix's own columns and the annotation say of each remaining gene."""
    own = {"id": dataset.genes, **dataset.gene_info}
    columns = {}
    for table in filter(None, (own, dataset.companions.annotation)):
        if further := describing_columns(table):
            found = _rows_in(table["id"], list(draft.genes["row_id"]))
            for heading, cells in further.items():
                columns[heading] = [min((cells[r] for r in rows), default="") for rows in found]
    return columns


def unversioned(name: str) -> str:
    return name.partition(".")[0] if name.startswith("ENS") else name


def mark_genes(draft: Draft, dataset: Dataset, wanted: Sequence[str]) -> None:
    """Mark the rows that the lists name, and report the names that match nothing."""
    ids, companions = list(draft.genes["id"]), dataset.companions
    index = NameIndex(ids, list(draft.genes["symbol"]), [unversioned(name) for name in ids])
    lists = {"listed": companions.genes, "regulator": companions.regulators, "wanted": wanted}
    for mark, names in lists.items():
        rows, unmatched = index.match(names or [])
        draft.genes[mark] = np.isin(np.arange(len(ids)), rows)
        if names is None or mark == "wanted":
            continue
        what = "gene list" if mark == "listed" else "regulator list"
        if not rows:
            raise DataError(
                f"The {what} names none of the matrix's genes. It has {some(names, 3)}; the matrix "
                f"has {some(ids, 3)}. Use the same kind of name, or add an annotation."
            )
        if unmatched:
            text = f"The {what} has {count(len(unmatched), 'name')} that the matrix lacks:"
            draft.warn("lists", text, unmatched)
    if companions.annotation is not None:
        known = {unversioned(name).casefold() for name in companions.annotation["id"]}
        if absent := [name for name in ids if unversioned(name).casefold() not in known]:
            text = f"The annotation lacks {count(len(absent), 'row')} of the matrix:"
            draft.note("annotation", text, absent)


def drop_controls(draft: Draft) -> None:
    ids = draft.genes["id"]
    control = np.array([_CONTROL.fullmatch(name) is not None for name in ids], dtype=bool)
    control |= (draft.genes["symbol"] == CONTROL).to_numpy()
    draft.set_aside_genes(control, "controls", "control probes, spike-ins or totals", "row")
    nameless = ((draft.genes["id"] == "") & (draft.genes["symbol"] == "")).to_numpy()
    draft.set_aside_genes(nameless, "controls", "they have no name", "row")


def name_genes(draft: Draft, options: PrepareOptions) -> None:
    """Decide the name that each row will go by. Rows that then share one are merged."""
    genes = draft.genes
    dated = genes["symbol"].map(looks_like_date).astype(bool)
    if (lost := dated & ~genes["id"].map(looks_like_date).astype(bool)).any():
        text = "A spreadsheet has turned some symbols into dates. They were not merged or guessed:"
        draft.warn("dates", text, (genes["id"] + " = " + genes["symbol"])[lost])
    single = (genes["symbol"] != "") & ~genes["symbol"].str.contains("///", regex=False) & ~dated
    genes["symbol"] = genes["symbol"].where(single, "")
    shared = single & (genes.groupby("symbol")["id"].transform("nunique") > 1)
    probe_ids = genes["id"].str.fullmatch(r".*_at|ILMN_\d+|A_\d+_P\d+").mean() > 0.5
    are_probes = single.any() and (probe_ids or shared.sum() >= _PROBE_SHARE * single.sum())
    by_symbol = (single if are_probes else shared) | (genes["id"] == "")
    genes["name"] = genes["symbol"].where(by_symbol & single, genes["id"])
    dates = genes["name"].map(looks_like_date).astype(bool)
    genes.loc[dates, "name"] = numbered_apart(list(genes["name"][dates]))
    if are_probes and options.unnamed == "drop":
        unnamed = (~single & ~dated & ~genes[_MARKS].any(axis=1)).to_numpy()
        draft.set_aside_genes(unnamed, "merge", "no gene symbol, or several", "probe")


def merge_rows(draft: Draft, options: PrepareOptions) -> None:
    genes = draft.genes
    repeated = genes["name"].duplicated(keep=False).to_numpy()
    genes["row_id"] = genes["id"]
    genes["id"] = genes.pop("name")
    if not repeated.any():
        return
    genes[_MARKS] = genes.groupby("id")[_MARKS].transform("any")
    rows = np.flatnonzero(repeated)
    block, names = draft.values[rows], genes["id"].to_numpy()[rows]
    merit = (
        np.nanmean(block, axis=1)
        if options.merge == "highest"
        else genes["spread"].to_numpy()[rows]
    )
    best = pd.Series(merit, rows).groupby(names).idxmax().to_numpy()
    if options.merge == "mean":
        # Centred first, so that a missing probe does not shift the level.
        levels = pd.Series(np.nanmean(block, axis=1))
        centred = pd.DataFrame(block - levels.to_numpy()[:, None]).groupby(names).mean()
        draft.values[best] = centred.add(levels.groupby(names).mean(), axis=0).to_numpy()
    rule = {
        "highest": "keeping the row with the highest mean",
        "mean": "by their mean",
        "most-variable": "keeping the most variable row",
    }[options.merge]
    text = f"Merged {rows.size:,} rows into {count(best.size, 'gene')}, {rule}."
    draft.note("merge", text, sorted(set(names)))
    draft.take_genes(~repeated | np.isin(np.arange(repeated.size), best))


def choose_genes(
    draft: Draft, dataset: Dataset, options: PrepareOptions, strengths: Floats | None
) -> None:
    """`strengths` are those of the genes' eQTLs, if genotypes are in use."""
    genes, total = draft.genes, len(draft.genes)
    marked = genes[_MARKS].any(axis=1).to_numpy()
    if dataset.companions.genes is not None:
        kept = (genes["listed"] | genes["regulator"]).to_numpy()
        also = " and the regulator list" if (kept & ~genes["listed"]).any() else ""
        draft.note("genes", f"Kept the {kept.sum():,} genes of the gene list{also}, of {total:,}.")
        draft.take_genes(kept)
    elif 0 < options.max_genes < total and strengths is not None:
        size = options.max_genes
        if size == PrepareOptions.model_fields["max_genes"].default:
            size = min(size, max(int(np.count_nonzero(strengths)), _LEAST_WITH_GENOTYPES))
        ranked = np.lexsort((genes["id"].to_numpy(str), -genes["spread"], -strengths))
        kept = marked | np.isin(np.arange(total), ranked[:size])
        draft.note(
            "genes",
            f"Kept {kept.sum():,} of {total:,} genes, those with the strongest eQTLs first: only "
            "a gene with an eQTL shows what it acts on. To choose, give a gene list or set "
            '"max_genes".',
        )
        draft.take_genes(kept)
    elif 0 < options.max_genes < total:
        ranked = genes.sort_values(["spread", "id"], ascending=[False, True]).index
        kept = marked | np.isin(np.arange(total), ranked[: options.max_genes])
        extra = int(kept.sum()) - options.max_genes
        also = f" and {extra:,} more that you named" if extra else ""
        draft.note(
            "genes",
            f"Kept the {count(options.max_genes, 'most variable gene')}{also}, and left out "
            f"{total - kept.sum():,}: genes that barely vary add time and chance links. "
            'To choose, give a gene list or set the most variable genes ("max_genes").',
        )
        draft.take_genes(kept)
    if len(draft.genes) > MAX_ANALYSED_GENES:
        raise LimitError(
            f"{len(draft.genes):,} genes are more than the limit of {MAX_ANALYSED_GENES:,} for one "
            'network. Lower "max_genes", or give a shorter gene list.'
        )
