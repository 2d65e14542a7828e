"""Finding gene symbols among the columns that describe genes."""

import re

from genewire.data.dataset import Columns
from genewire.data.names import column_key
from genewire.data.tables.cells import is_missing

_SYMBOL = re.compile(
    r"(gene|hgnc|mgi|official|officialgene|prgene|)symbols?|(external|associated|)genenames?"
    r"|geneshortname|featurename|ilmngene|geneassignment"
)
# These hold symbols in some files and descriptions in others, so their cells decide.
_MAYBE_SYMBOL = ("name", "gene", "identifier", "description")
CONTROL = "--Control"


def is_symbol_heading(heading: str) -> bool:
    key = column_key(heading)
    return _SYMBOL.fullmatch(key) is not None or key in _MAYBE_SYMBOL


def find_symbols(columns: Columns) -> list[str] | None:
    """The symbols in the likeliest column. A cell with several has them joined by "///"."""
    keys = {column_key(heading): cells for heading, cells in reversed(columns.items())}
    for key in sorted(keys, key=lambda key: "symbol" not in key):
        if _SYMBOL.fullmatch(key):
            return [_tidy(cell, key == "geneassignment") for cell in keys[key]]
    for key in _MAYBE_SYMBOL:
        if key in keys and looks_like_symbols(cells := [_tidy(cell, False) for cell in keys[key]]):
            return cells
    return None


def looks_like_symbols(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    words = sum(" " not in cell and not cell.isdigit() for cell in filled)
    return bool(filled) and words > 0.9 * len(filled) and len(set(filled)) > 0.25 * len(filled)


def _tidy(cell: str, assignment: bool) -> str:
    parts = [part.strip() for part in cell.split("///")]
    if assignment:
        # Affymetrix writes "accession // symbol // title // ...".
        parts = [fields[1].strip() for part in parts if len(fields := part.split("//")) > 1]
    return "///".join(
        dict.fromkeys(part for part in parts if part != "---" and not is_missing(part))
    )
