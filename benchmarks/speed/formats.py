"""Expression values and their companions, written in every format that genewire reads."""

import gzip
import io
from functools import cached_property
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv
from scipy import sparse

from genewire.network.sheets import write_sheet

SHAPES = {"small": (200, 20), "large": (20_000, 500)}


def text(columns: dict, header: bool = True) -> bytes:
    file, table = io.BytesIO(), pa.table(list(columns.values()), list(columns))
    csv.write_csv(
        table, file, csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
    )
    return ("\t".join(columns) + "\n").encode() * header + file.getvalue()


class Study:
    """Counts with the usual spread of depths and levels, and their logs."""

    def __init__(self, genes: int, samples: int):
        self.rng = np.random.default_rng(0)
        self.genes = [f"ENSG{number:011d}" for number in range(genes)]
        self.samples = [f"GSM{number + 1000}" for number in range(samples)]
        logs = self.rng.normal(5, 2, (genes, 1)) + self.rng.normal(0, 0.3, samples)
        self.counts = self.rng.poisson(2 ** self.rng.normal(logs, 0.5))
        self.values = np.log2(self.counts + self.rng.uniform(0.5, 1.5, logs.shape)).round(3)

    def table(self, values=None, header=True, **first) -> bytes:
        values = self.values if values is None else values
        columns = dict(zip(self.samples, np.ascontiguousarray(values.T), strict=True))
        return text((first or {"gene": self.genes}) | columns, header)

    def turned(self, header=True, **first) -> bytes:
        return text(first | dict(zip(self.genes, self.values, strict=True)), header)

    @cached_property
    def tsv(self) -> bytes:
        return self.table()

    def each_gene(self, cell) -> list:
        return [cell] * len(self.genes)

    def h5ad(self) -> bytes:
        file, matrix = io.BytesIO(), sparse.csr_array(self.counts.T.astype(np.float32))
        with h5py.File(file, "w") as root:
            for key, names in (("obs", self.samples), ("var", self.genes)):
                root.create_group(key).attrs.update({"_index": "_index", "column-order": []})
                root[key]["_index"] = names
            about = {"encoding-type": "csr_matrix", "shape": matrix.shape}
            root.create_group("X").attrs.update(about)
            for part in ("data", "indices", "indptr"):
                root["X"][part] = getattr(matrix, part)
        return file.getvalue()

    def workbook(self) -> bytes:
        file, frame = io.BytesIO(), pd.DataFrame(self.values, self.genes, self.samples)
        write_sheet(frame.reset_index(names="gene"), "Values", file)
        return file.getvalue()

    def family(self) -> bytes:
        return b"^SERIES = GSE1\n" + b"".join(
            b"^SAMPLE = %s\n!sample_table_begin\n%s!sample_table_end\n"
            % (sample.encode(), text({"ID_REF": self.genes, "VALUE": column}))
            for sample, column in zip(self.samples, self.values.T, strict=True)
        )

    @cached_property
    def markers(self) -> dict:
        """One marker at each gene."""
        number = np.arange(len(self.genes))
        names = [f"rs{each}" for each in number]
        return {"marker": names, "chromosome": number % 20 + 1, "position": 1 + number * 5000}

    @cached_property
    def dosages(self):
        """They follow the expression of every tenth gene."""
        noise = self.rng.normal(size=self.values.shape)
        noise[::10] += 3 * (self.values - self.values.mean(axis=1, keepdims=True))[::10]
        return np.digitize(noise, [-0.7, 0.7])

    def vcf(self) -> bytes:
        marker, chromosome, position = self.markers.values()
        first = {"#CHROM": chromosome, "POS": position, "ID": marker}
        same = {"REF": "A", "ALT": "G", "QUAL": ".", "FILTER": "PASS", "INFO": ".", "FORMAT": "GT"}
        first |= {heading: self.each_gene(cell) for heading, cell in same.items()}
        calls = np.array(["0/0", "0/1", "1/1"])[self.dosages]
        return b"##fileformat=VCFv4.2\n" + self.table(calls, **first)

    def annotation(self) -> bytes:
        symbols = [f"GENE{number // 2}" for number in range(len(self.genes))]
        return text({"gene": self.genes, "symbol": symbols})

    def sheet(self) -> bytes:
        number = np.arange(len(self.samples))
        return text({"sample": self.samples, "plate": number % 4, "tissue": number % 2})


def write(path: Path, content: bytes) -> Path:
    path.write_bytes(content)
    return path


MATRICES = {
    "TSV": lambda study: study.tsv,
    "TSV, gzipped": lambda study: gzip.compress(study.tsv, 1),
    "CSV with decimal commas": lambda study: study.tsv.translate(bytes.maketrans(b"\t.", b";,")),
    "Samples in rows": lambda study: study.turned(sample=study.samples),
    "Excel": Study.workbook,
    "h5ad": Study.h5ad,
    "GCT": lambda study: (
        b"#1.2\n%d\t%d\n" % study.values.shape
        + study.table(Name=study.genes, Description=study.each_gene("na"))
    ),
    "PCL and CDT": lambda study: study.table(
        YORF=study.genes, NAME=study.genes, GWEIGHT=study.each_gene(1)
    ),
    "featureCounts": lambda study: (
        b"# Program:featureCounts\n"
        + study.table(
            study.counts,
            Geneid=study.genes,
            **dict.fromkeys(["Chr", "Start", "End", "Strand", "Length"], study.each_gene(1)),
        )
    ),
    "GEO series matrix": lambda study: (
        b'!Series_title\t"A"\n!series_matrix_table_begin\n%s!series_matrix_table_end\n' % study.tsv
    ),
    "GEO GDS SOFT": lambda study: (
        b"^DATASET = GDS1\n!dataset_table_begin\n%s!dataset_table_end\n" % study.tsv
    ),
    "GEO family SOFT": Study.family,
    "DREAM time series": lambda study: study.turned(Time=np.arange(len(study.samples)) % 10),
    "Banjo": lambda study: study.turned(header=False),
}
COMPANIONS = {
    "Sample sheet": ("samples", Study.sheet),
    "Annotation": ("annotation", Study.annotation),
    "Gene list": ("genes", lambda study: "\n".join(study.genes[::10]).encode()),
    "Regulators": ("regulators", lambda study: "\n".join(study.genes[::20]).encode()),
    "Genotypes": (
        "genotypes",
        lambda study: study.table(study.dosages, marker=study.markers["marker"]),
    ),
    "Genotypes as VCF": ("genotypes", Study.vcf),
    "eQTLs": ("eqtl", lambda study: text({"marker": study.markers["marker"], "gene": study.genes})),
    "Marker positions": ("markers", lambda study: text(study.markers)),
}
