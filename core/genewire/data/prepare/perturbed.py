"""Which gene was acted on in which sample."""

import re

from genewire.data.names import PERTURBATION, NameIndex, column_key, heads_perturbations
from genewire.data.prepare.draft import Draft
from genewire.data.tables.cells import is_missing

_CONTROL = re.compile(
    r"(si|sh|sg)?(wt|wildtype|(neg(ative)?)?(control|ctrl)|mock|vehicle|untreated|unperturbed|none"
    r"|no|nt|ntc|nontargeting|scr|scrambled?|emptyvector|)\d*"
)
# A prefix is in lower case, so that SIX1 does not become X1.
_MARKS = re.compile(
    rf"^(?:[Δ∆]\s*|s[ihg][-_ ]?(?=[A-Z])|(?i:{PERTURBATION})[-_ :]+)"
    rf"|(?:[-_ (]+(?i:{PERTURBATION}|null|mutant|rnai|s[ih]rna)\)?|\s*[Δ∆]|\s*[-+]/-)$"
)


def perturbations(draft: Draft, index: NameIndex) -> list[tuple[int, int]]:
    """Pairs of a gene and a sample. Another heading than `perturbed` counts if it names genes."""
    headings = [str(key) for key in draft.samples if heads_perturbations(str(key))]
    pairs: list[tuple[int, int]] = []
    for heading in ["perturbed"] if "perturbed" in headings else headings:
        found, unmatched = [], set[str]()
        for sample, cell in enumerate(draft.samples[heading]):
            rows, absent = index.match(_names(cell, index))
            found += [(row, sample) for row in rows]
            unmatched.update(name for name in absent if not _CONTROL.fullmatch(column_key(name)))
        if found and heading != "perturbed":
            draft.note("perturbed", f'Took the column "{heading}" to name the genes acted on.')
        if unmatched and (found or heading == "perturbed"):
            text = (
                f'These names under "{heading}" are not among the analysed genes, and were ignored:'
            )
            draft.warn("perturbed", text, sorted(unmatched))
        pairs += found
    return list(dict.fromkeys(pairs))


def _names(cell: str, index: NameIndex) -> list[str]:
    if is_missing(cell):
        return []
    names = [cell] if index.rows(cell) else re.split(r"\s*(?:[,;]|\+(?!/))\s*", cell)
    bare = [name if index.rows(name) else _MARKS.sub("", name) for name in names]
    return [own if index.rows(own) else name for own, name in zip(bare, names, strict=True) if name]
