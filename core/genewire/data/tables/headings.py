"""What the heading of a row or column says about it."""

import re
from collections import defaultdict

from genewire.data.names import column_key

_IDENTIFIERS = re.compile(
    r"(gene|probe|probeset|feature|transcript|target|tracking|entrez|entrezgene|ensembl|sample"
    r"|cell|row|unique|systematic|patient|subject|individual|)"
    r"s?(id|ids|name|names|symbol|idref|index|number|)|y?orf|uid|barcode|unnamed0|x"
)
# Numeric columns that tools write beside the values.
_ANNOTATION = re.compile(
    r"(gene|entrez|entrezgene|ncbi|ncbigene|tax|hgnc|probe)id|entrez(gene)?|gc(content)?"
    r"|(gene|transcript|exon|effective|tx)?"
    r"(chr|chrom|chromosome|start|end|stop|length|width|strand|position)(position|name|bp)?"
    r"|gweight|gorder|(row|base)?(total|sum|mean|average|avg|median|sd|stdev|variance)"
)
_STATISTIC = re.compile(
    r".*(log2?fc|foldchange|pval|pvalue|padj|qval|qvalue|fdr|ttest|detectionp)"
    r"|(log2?fc|(log2?)?foldchange|pval|padj|qval|fdr).*|logcpm|lfcse|aveexpr|t?stat(istic)?"
)
# These could name samples, and are statistics only in the company of others.
_SHORT_STATISTICS = {"t", "b", "f", "z", "p", "lr", "fc"}
_SAMPLE_PROPERTY = re.compile(
    r"time(point|min|h)?s?|series|batch|rep(licate)?|condition|group|treatment|eweight|eorder"
    r"|age(years)?|sex|gender|bmi|weight|dose|days?|hours?|passage"
)
_UNIT = re.compile(r"(?<![a-z])(count|fpkm|rpkm|tpm|cpm)s?(?![a-z])", re.IGNORECASE)


def names_identifiers(heading: str) -> bool:
    return _IDENTIFIERS.fullmatch(column_key(heading)) is not None


def labels_identifiers(heading: str) -> bool:
    """As `names_identifiers`, where an empty heading is no evidence."""
    return bool(heading) and names_identifiers(heading)


def counts_rows(heading: str) -> bool:
    return column_key(heading) in {"", "unnamed0", "x", "index", "no"}


def describes_genes(heading: str) -> bool:
    return _ANNOTATION.fullmatch(column_key(heading)) is not None


def is_sample_property(heading: str) -> bool:
    return _SAMPLE_PROPERTY.fullmatch(column_key(heading)) is not None


def measurement_columns(numeric: dict[int, str]) -> list[int]:
    """Of the numeric columns and their headings, those that hold expression values."""
    keys = {column: column_key(heading) for column, heading in numeric.items()}
    statistics = {column for column, key in keys.items() if _STATISTIC.fullmatch(key)}
    for column in keys:
        if keys[column] in _SHORT_STATISTICS and statistics & {column - 1, column + 1}:
            statistics.add(column)
    by_unit = defaultdict(list)
    for column, heading in numeric.items():
        if not (column in statistics or describes_genes(heading) or is_sample_property(heading)):
            unit = _UNIT.search(heading)
            by_unit[unit[1].lower() if unit else ""].append(column)
    # The same samples in several units, side by side: counts are the rawest.
    if len(by_unit) > 1 and len({len(columns) for columns in by_unit.values()}) == 1:
        return by_unit.get("count") or next(iter(by_unit.values()))
    return sorted(column for columns in by_unit.values() for column in columns)
