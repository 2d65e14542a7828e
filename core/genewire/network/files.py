"""Writing a network in each format, and reading a whole result back."""

import zipfile
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from genewire.archive import read_archive, whole_file, write_archive
from genewire.data.prepared import Prepared
from genewire.errors import DataError, LimitError, OptionError
from genewire.network.network import Network, TableName
from genewire.network.record import Record

_MOST_SHEET_ROWS = 1_048_575


def write_tsv(network: Network, file: BinaryIO, table: TableName) -> None:
    network.table(table).to_csv(file, sep="\t", index=False, lineterminator="\n")


def write_xlsx(network: Network, file: BinaryIO, table: TableName) -> None:
    """Names are written as text, so that a spreadsheet makes no date or formula of them."""
    import xlsxwriter

    rows = network.table(table)
    if len(rows) > _MOST_SHEET_ROWS:
        raise LimitError(f"The table has {len(rows):,} rows, more than Excel opens. Use .tsv.")
    if network.data.labels != network.data.genes:
        label = dict(zip(network.data.genes, network.data.labels, strict=True))
        named = rows.columns.intersection(["source", "target", "gene"])
        rows = rows.assign(**{f"{column}_name": rows[column].map(label) for column in named})
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet(table)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, rows.shape[1], 14)
        sheet.write_row(0, 0, rows.columns, workbook.add_format({"bold": True}))
        for number, row in enumerate(rows.itertuples(index=False), 1):
            for column, cell in enumerate(row):
                if cell == cell:
                    (sheet.write_string if isinstance(cell, str) else sheet.write)(
                        number, column, cell
                    )


def write_graphml(network: Network, file: BinaryIO, table: TableName) -> None:
    import networkx

    networkx.write_graphml(network.to_networkx(), file)


def write_bif(network: Network, file: BinaryIO, table: TableName) -> None:
    file.write(network.model().to_bif().encode())


def write_recorded(file: BinaryIO, data: Prepared, record: Record, **arrays: Any) -> None:
    """A prepared matrix with its record: a job's input or, with its fits, a result."""
    about, own = data.stored()
    write_archive(file, {"data": about, "record": record}, **own, **arrays)


def read_recorded(path: Path) -> tuple[Prepared, Record, dict[str, Any]]:
    about, arrays = read_archive(path)
    data = Prepared.from_stored(about["data"], arrays)
    return data, Record.model_validate(about["record"]), arrays


def write_result(network: Network, file: BinaryIO, table: TableName = "links") -> None:
    links = network.links.to_records(index=False)
    write_recorded(file, network.data, network.record, fits=network.fits, links=links)


Writer = Callable[[Network, BinaryIO, TableName], None]
_TABLE_WRITERS: dict[str, Writer] = {".tsv": write_tsv, ".xlsx": write_xlsx}
_WRITERS = _TABLE_WRITERS | {".graphml": write_graphml, ".bif": write_bif, ".npz": write_result}


def writer_for(name: str, table: TableName = "links") -> Writer:
    writers = _WRITERS if table == "links" else _TABLE_WRITERS
    suffix = Path(name).suffix.lower()
    if suffix not in writers:
        raise OptionError(
            f"Cannot tell the format of {name}. End its name in {', '.join(writers)}."
        )
    return writers[suffix]


def save(network: Network, path: Path, table: TableName) -> None:
    write = writer_for(path.name, table)
    with whole_file(path) as file:
        write(network, file, table)


def load(path: str | PathLike[str]) -> Network:
    """Open a result that was saved as .npz."""
    try:
        data, record, arrays = read_recorded(Path(path))
        return Network(data, record, arrays["fits"], pd.DataFrame(arrays["links"]))
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
        raise DataError(
            f"{path} is not a genewire result. Save one with --out result.npz."
        ) from None
