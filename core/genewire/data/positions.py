"""Where genes and markers lie on the genome."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from genewire.data.dataset import Columns
from genewire.data.names import column_key

MARKER = re.compile(r"(marker|snp|variant|rs|locus|eqtl|perturbation)s?(id|name)?|id")
CHROMOSOME = re.compile(
    r"(gene|snp|marker|)(chr|chrom|chromosome)(scaffold)?(name)?|seqnames?|contig"
)
POSITION = re.compile(
    r"(snp|marker|)(pos|position)(bp)?|bp|(gene|tx|chrom|)start(position|bp)?|tss|left|s1"
)
_END = re.compile(r"(gene|tx|chrom|)(end|stop)(position|bp)?|right|s2")
_IN_NAME = r"^(?P<chromosome>(?:chr)?(?:\d+|[XYIV]+))[:_](?P<start>\d+)(?:[:_].*)?$"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi"
_ARABIC = {numeral: str(number) for number, numeral in enumerate(_ROMAN.split(), 1)}


def find_heading(columns: Columns, pattern: re.Pattern[str]) -> str | None:
    return next((heading for heading in columns if pattern.fullmatch(column_key(heading))), None)


def position_columns(columns: Columns) -> Columns:
    """`chromosome`, `start` and `end`, or nothing if the table has no positions."""
    chromosome, start, end = (find_heading(columns, key) for key in (CHROMOSOME, POSITION, _END))
    if chromosome is None or start is None:
        return {}
    return {
        "chromosome": columns[chromosome],
        "start": columns[start],
        "end": columns[end or start],
    }


def positions_in_names(markers: Sequence[str]) -> Columns:
    """From names such as chr1:12345 and 1_12345_A_G."""
    parts = pd.Series(markers, dtype=object).str.extract(_IN_NAME, flags=re.IGNORECASE)
    return position_columns(parts.fillna("").to_dict("list")) if parts.notna().any().any() else {}


def as_places(columns: Columns) -> pd.DataFrame:
    """Positions as numbers, NaN where unknown, and chromosomes under one spelling."""
    # featureCounts lists every exon, with semicolons between them.
    written = [cell.partition(";")[0] for cell in columns["chromosome"]]
    names = {name: re.sub(r"^(chr(om(osome)?)?)?0*", "", column_key(name)) for name in set(written)}
    if "ii" in names.values():
        names = {name: _ARABIC.get(short, short) for name, short in names.items()}
    start = _numbers([cell.partition(";")[0] for cell in columns["start"]])
    end = _numbers([cell.rpartition(";")[2] for cell in columns["end"]])
    return pd.DataFrame(
        {
            "chromosome": [names[name] for name in written],
            "start": np.fmin(start, end),
            "end": np.fmax(start, end),
        }
    )


def _numbers(cells: list[str]) -> pd.Series:
    return pd.to_numeric(pd.Series([cell.replace(",", "") for cell in cells]), errors="coerce")
