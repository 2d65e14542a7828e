"""One small table, written in every format and in the ways that people save it."""

import gzip
import io

import numpy as np
import pandas as pd

GENES = ["CLN2", "HLA-A", "l(2)gl", "NA", "007", "TP53", "Actb", "β-gal"]
SAMPLES = ["wt_1", "wt_2", "wt_3", "ko_1", "ko_2", "ko_3"]
VALUES = np.random.default_rng(0).normal(0, 2, (8, 6)).round(2)
VALUES[1, 2] = VALUES[5, 0] = np.nan
TABLE = pd.DataFrame(VALUES, pd.Index(GENES, name="gene"), SAMPLES)
TSV, CSV = TABLE.to_csv(sep="\t"), TABLE.to_csv()
HEADER, *BODY = TSV.splitlines(keepends=True)


def with_columns(first, **columns):
    table = TABLE.copy()
    for place, (name, cells) in enumerate(columns.items()):
        table.insert(place if first else table.shape[1], name, cells)
    return table


def workbook(**options):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as writer:
        pd.DataFrame({"Notes": ["Made on Monday", "See the next sheet"]}).to_excel(
            writer, sheet_name="About", index=False
        )
        TABLE.to_excel(writer, sheet_name="Data", **options)
        (TABLE + 1).to_excel(writer, sheet_name="Other")
    return file.getvalue()


def family_soft():
    text = (
        "^SERIES = GSE1\n^PLATFORM = GPL1\n!platform_table_begin\nID\tGene "
        "Symbol\nCLN2\tSym\n!platform_table_end\n"
    )
    for number, sample in enumerate(SAMPLES):
        column = TABLE[sample].iloc[:: -1 if number else 1]
        rows = (
            pd.DataFrame({"CALL": "P", "VALUE": column, "P-VALUE": 0.5})
            .rename_axis("ID_REF")
            .to_csv(sep="\t")
        )
        text += f"^SAMPLE = {sample}\n!Sample_platform_id = GPL1\n"
        text += f"!Sample_characteristics_ch1 = dose: 0{number}\n"
        text += f"!sample_table_begin\n{rows}!sample_table_end\n"
    return text


DELIMITED = {
    "tab": TSV,
    "comma": CSV,
    "semicolon and decimal commas": TABLE.to_csv(sep=";", decimal=","),
    "tab and decimal commas": TABLE.to_csv(sep="\t", decimal=","),
    "quoted decimal commas": TABLE.to_csv(decimal=","),
    "spaces": TABLE.to_csv(sep=" ", na_rep="NA"),
    "aligned": TABLE.reset_index().to_string(index=False),
    "padded": TABLE.to_csv(na_rep="NA").replace(",", " , "),
    "all quoted": TABLE.to_csv(quoting=1),
    "excel separator line": "sep=;\n" + TABLE.to_csv(sep=";"),
    "byte order mark": "\ufeff" + CSV,
    "windows": CSV.replace("\n", "\r\n"),
    "old mac": CSV.replace("\n", "\r"),
    "no last newline": CSV.rstrip(),
    "header one short": TSV.removeprefix("gene\t"),
    "empty corner": CSV.removeprefix("gene"),
    "commented header": "# made by a tool\n#" + TSV,
    "names last": TABLE.assign(gene=GENES).to_csv(index=False),
    "dashes under the header": HEADER + "\t-" * 6 + "\n" + "".join(BODY),
    "R write.table": "\t".join(["gene", *SAMPLES])
    + "\n"
    + "".join(f"{n}\t{row}" for n, row in enumerate(BODY, 1)),
    "limma's statistics": with_columns(
        False, logFC=0.5, AveExpr=1.5, t=2.5, P_Value=0.1, adj_P_Val=0.2, B=1.5
    ).to_csv(),
    "other statistics": with_columns(
        False, gene_chr=1, stat=0.5, Fold_change=2.5, t_test=0.1
    ).to_csv(),
    "two header rows from pandas": TABLE.set_axis(
        pd.MultiIndex.from_arrays([SAMPLES, [1, 2, 3] * 2], names=["name", "rep"]), axis=1
    ).to_csv(),
    "samples in rows, with ages": TABLE.T.assign(age=range(40, 46)).rename_axis("sample").to_csv(),
    "row numbers": TABLE.reset_index().to_csv(),
    "title": "Yeast, 2 strains, 3 replicates\n\n" + CSV,
    "padded title": "Table S1,,,,,,\nMade on,2027-01-04,,,,,\n,,,,,,\n" + CSV,
    "comments": "# a, b, c\n# d\n" + TSV + "# the end\n",
    "footnote": CSV + ",,,,,,\nValues are log2 ratios,,,,,,\n",
    "blank rows": "\n" + HEADER + "\n" + "\t\t\t\t\t\t\n".join(BODY) + "\n  \n",
    "repeated header": HEADER + "".join(BODY[:4]) + HEADER + "".join(BODY[4:]),
    "trailing separators": CSV.replace("\n", ",,\n"),
    "trailing separator on values only": HEADER + "".join(BODY).replace("\n", "\t\n"),
    "empty first column": "".join("," + line for line in CSV.splitlines(keepends=True)),
    "group row": ",wild,,,knockout,,\n" + CSV,
    "two rows of groups": "strain,wt,wt,wt,ko,ko,ko\nday,a,b,a,b,a,b\n" + CSV,
    "condition row": HEADER
    + "condition\twt\twt\twt\tko\tko\tko\nbatch\t1\t2\t1\t2\t1\t2\n"
    + "".join(BODY),
    "annotation first": with_columns(
        True, Entrez=range(8), Title="a kinase, putative", Length=range(900, 908)
    ).to_csv(),
    "annotation last": with_columns(False, biotype="coding", logFC=0.5, Total=9.5).to_csv(sep="\t"),
    "unicode minus": TABLE.to_csv(float_format=lambda value: f"{value}".replace("-", "\u2212")),
    "scientific": TABLE.to_csv(float_format="%.2E"),
    "samples in rows": TABLE.T.rename_axis("sample").to_csv(),
    "samples in rows, empty corner": TABLE.T.rename_axis(columns=None).to_csv(),
    **{
        f"missing as {word}": TABLE.to_csv(na_rep=word)
        for word in ("NA", "NaN", "n/a", "#N/A", "null", "-", "?", "nUll")
    },
}
_NAMED = with_columns(True, Description="na").to_csv(sep="\t")
_CLUSTER = (
    with_columns(True, NAME="some protein", GWEIGHT=1).to_csv(sep="\t").splitlines(keepends=True)
)
FORMATS = {
    "GCT 1.2": f"#1.2\n8\t6\n{_NAMED}",
    "GCT 1.3": f"#1.3\n8\t6\t0\t1\n{HEADER}dose\t00\t01\t02\t03\t04\t05\n{''.join(BODY)}",
    "PCL": "".join([_CLUSTER[0], "EWEIGHT\t\t" + "\t1" * 6 + "\n", *_CLUSTER[1:]]),
    "CDT": "".join(
        [
            f"GID\t{_CLUSTER[0]}",
            "AID\t\t\t" + "\tARRY1X" * 6 + "\n",
            *(f"GENE1X\t{row}" for row in _CLUSTER[1:]),
        ]
    ),
    "featureCounts": "# Program:featureCounts\n"
    + with_columns(True, Chr="1;1", Start=1, End=9, Strand="+", Length=9)
    .rename(columns={sample: f"/data/someone/{sample}" for sample in SAMPLES})
    .rename_axis("Geneid")
    .to_csv(sep="\t"),
    "GEO series matrix": '!Series_title\t"A"\n\n!Sample_characteristics_ch1'
    + "".join(f'\t"dose: 0{number}"' for number in range(6))
    + "\n!series_matrix_table_begin\n"
    + TABLE.to_csv(sep="\t", na_rep="null")
    + "!series_matrix_table_end\n",
    "GEO GDS SOFT": "^DATASET = GDS1\n"
    + "".join(
        f"^SUBSET = {n}\n!subset_description = 0{n}\n!subset_sample_id = {s}\n!subset_type = dose\n"
        for n, s in enumerate(SAMPLES)
    )
    + "!dataset_table_begin\n"
    + with_columns(True, IDENTIFIER="x").to_csv(sep="\t")
    + "!dataset_table_end\n",
    "GEO family SOFT": family_soft(),
}
FILES = {name: text.encode() for name, text in (DELIMITED | FORMATS).items()} | {
    "gzip": gzip.compress(TSV.encode(), mtime=0),
    "workbook": workbook(),
    "workbook with margins": workbook(startrow=3, startcol=2),
}
