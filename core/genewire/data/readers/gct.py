"""GCT 1.2 and 1.3. The second line gives the counts of rows, samples and annotations."""

from genewire.data import limits
from genewire.data.dataset import Dataset
from genewire.data.findings import warning
from genewire.data.tables.cells import split_rows
from genewire.data.tables.layout import Layout
from genewire.data.tables.matrix import read_body
from genewire.data.tables.source import Lines, Source
from genewire.errors import DataError


def is_gct(head: list[str]) -> bool:
    return head[0].strip().strip('"') in {"#1.2", "#1.3"}


def read_gct(lines: Lines, source: Source) -> Dataset:
    rows = (row for row in split_rows(lines, "\t", 1, lines.name) if row.filled)
    version, sizes, header = (next(rows, None) for _ in range(3))
    counts = " ".join(sizes.cells).split() if sizes else []
    if not (version and header and len(counts) in {2, 4} and all(map(str.isdecimal, counts))):
        raise DataError(
            f"{lines.name}, line 2: a GCT file gives its numbers of rows and samples here, "
            "separated by tabs, and its header on the next line. Export it again."
        )
    n_genes, n_samples, n_info, n_properties = (*map(int, counts), 1, 0)[:4]
    limits.check_cells(lines.name, n_genes * n_samples)
    headings = header.cells[: header.width]
    if not n_samples or len(headings) != 1 + n_info + n_samples:
        raise DataError(
            f"{lines.name}: line 2 declares {n_samples} samples, but the header names "
            f"{len(headings) - 1 - n_info}. Correct line 2, or export the file again."
        )
    values = list(range(1 + n_info, len(headings)))
    properties = {
        row.cells[0]: (row.cells + [""] * len(headings))[values[0] : len(headings)]
        for _, row in zip(range(n_properties), rows, strict=False)
    }
    layout = Layout(lines.number + 1, headings, 0, values, list(range(1, values[0])), properties)
    dataset = read_body(lines, layout, f"GCT {version.cells[0][1:]}")
    if len(dataset.genes) == n_genes:
        return dataset
    text = f"The file declares {n_genes:,} rows but holds {len(dataset.genes):,}."
    return dataset.with_findings(warning("file", f"{text} It may have been cut short."))
