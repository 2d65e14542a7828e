"""Writing a network in each format, and reading a whole result back."""

import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from genewire.archive import read_archive, whole_file, write_archive
from genewire.data.prepared import Prepared
from genewire.errors import DataError, OptionError
from genewire.network import graphs
from genewire.network.modules import module_table
from genewire.network.network import Network, TableName
from genewire.network.record import Record
from genewire.network.sheets import write_sheet
from genewire.resample.edges import EDGE


@dataclass(frozen=True)
class Export:
    """What is to be written."""

    network: Network
    table: TableName = "links"
    rows: Sequence[int] | None = None
    """The rows to write, in place of all."""
    min_confidence: float | None = None
    """For the modules, the fitted model and the methods paragraph."""
    view: Mapping[str, Any] = field(default_factory=dict)
    with_values: bool = False
    credit: str | None = None

    def frame(self) -> pd.DataFrame:
        if self.table == "modules":
            return module_table(self.network, self.min_confidence)
        table = self.network.table(self.table)
        if self.rows and max(self.rows) >= len(table):
            raise OptionError(f"There is no row {max(self.rows)}. The table has {len(table):,}.")
        return table if self.rows is None else table.iloc[sorted(set(self.rows))]

    def graph(self) -> graphs.Graph:
        return graphs.Graph.of(
            self.network,
            self.frame(),
            every_gene=self.rows is None,
            min_confidence=self.min_confidence,
            positions=self.view.get("positions", {}),
        )


def write_tsv(export: Export, file: BinaryIO) -> None:
    export.frame().to_csv(file, sep="\t", index=False, lineterminator="\n")


def write_xlsx(export: Export, file: BinaryIO) -> None:
    rows, data = export.frame(), export.network.data
    if data.labels != data.genes and "name" not in rows:
        label = dict(zip(data.genes, data.labels, strict=True))
        named = rows.columns.intersection(["source", "target", "gene"])
        rows = rows.assign(**{f"{column}_name": rows[column].map(label) for column in named})
    write_sheet(rows, export.table, file)


def write_bif(export: Export, file: BinaryIO) -> None:
    file.write(export.network.model(export.min_confidence).to_bif().encode())


def write_html(export: Export, file: BinaryIO) -> None:
    from genewire.network.page import page

    view = {"threshold": export.min_confidence, **export.view}
    file.write(page(export.network, view, with_values=export.with_values, credit=export.credit))


def write_methods(export: Export, file: BinaryIO) -> None:
    from genewire.network.paragraph import methods_of

    file.write(str(methods_of(export.network, export.min_confidence)).encode())


def write_recorded(file: BinaryIO, data: Prepared, record: Record, **arrays: Any) -> None:
    """A prepared matrix with its record: a job's input or, with its fits, a result."""
    about, own = data.stored()
    write_archive(file, {"data": about, "record": record}, **own, **arrays)


def read_recorded(path: Path) -> tuple[Prepared, Record, dict[str, Any]]:
    about, arrays = read_archive(path)
    data = Prepared.from_stored(about["data"], arrays)
    return data, Record.model_validate(about["record"]), arrays


def write_result(network: Network, file: BinaryIO) -> None:
    links = network.links.to_records(index=False)
    write_recorded(file, network.data, network.record, fits=network.fits, links=links)


Writer = Callable[[Export, BinaryIO], None]
_TABLE_WRITERS: dict[str, Writer] = {".tsv": write_tsv, ".xlsx": write_xlsx}
_EDGE_WRITERS: dict[str, Writer] = _TABLE_WRITERS | {
    ".graphml": lambda export, file: graphs.write_graphml(export.graph(), file),
    ".sif": lambda export, file: graphs.write_sif(export.graph(), file),
    ".cx2": lambda export, file: graphs.write_cx2(export.graph(), file),
    ".cyjs": lambda export, file: graphs.write_cytoscape_json(export.graph(), file),
    ".json": lambda export, file: graphs.write_cytoscape_json(export.graph(), file),
    ".html": write_html,
}
_WRITERS: dict[str, Writer] = _EDGE_WRITERS | {
    ".txt": write_methods,
    ".bif": write_bif,
    ".npz": lambda export, file: write_result(export.network, file),
}


def writer_for(name: str, table: TableName = "links") -> Writer:
    by_table = {"links": _WRITERS, "markov": _EDGE_WRITERS, "order": _EDGE_WRITERS}
    writers, suffix = by_table.get(table, _TABLE_WRITERS), Path(name).suffix.lower()
    if suffix not in writers:
        raise OptionError(
            f"Cannot tell the format of {name}. End its name in {', '.join(writers)}."
        )
    return writers[suffix]


def check_offered(data: Prepared, record: Record, name: str, table: TableName) -> None:
    """Refuse, before a run, a file that its result could not give."""
    coming = Network(data, record, np.empty(0, EDGE), pd.DataFrame())
    if table != "modules":
        coming.require_table(table)
    if writer_for(name, table) is write_bif:
        coming.require_model()


def rows_for(
    network: Network, name: str, table: TableName, min_confidence: float | None
) -> list[int] | None:
    """Every row, unless a confidence is given. In SIF, nothing would tell weak links from firm."""
    if table != "links" or (min_confidence is None and Path(name).suffix.lower() != ".sif"):
        return None
    return list(network.shown(min_confidence).index)


def save(
    network: Network,
    path: Path,
    table: TableName,
    min_confidence: float | None = None,
    *,
    with_values: bool = False,
) -> None:
    write, rows = writer_for(path.name, table), rows_for(network, path.name, table, min_confidence)
    with whole_file(path) as file:
        write(Export(network, table, rows, min_confidence, with_values=with_values), file)


def load(path: str | PathLike[str]) -> Network:
    """Open a result that was saved as .npz."""
    try:
        data, record, arrays = read_recorded(Path(path))
        return Network(data, record, arrays["fits"], pd.DataFrame(arrays["links"]))
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
        raise DataError(
            f"{path} is not a genewire result. Save one with --out result.npz."
        ) from None
