"""AnnData's .h5ad files: cells or samples in rows, dense or sparse."""

from typing import Any

import h5py
import numpy as np
from scipy import sparse

from genewire.arrays import Floats
from genewire.data import limits
from genewire.data.dataset import Columns, Dataset
from genewire.data.findings import note
from genewire.data.tables.source import Source
from genewire.errors import DataError, OptionError, some


def read_h5ad(source: Source, sheet: str | None) -> Dataset:
    """Read `X`, or the matrix that `sheet` names: `raw` or a layer."""
    try:
        with h5py.File(source.path) as file:
            return _read(file, source.name, sheet)
    except (
        OSError,
        KeyError,
        ValueError,
        TypeError,
        IndexError,
        RuntimeError,
        SystemError,
        AttributeError,
    ):
        raise DataError(
            f"{source.name} is not an AnnData file that can be read. Write it again with "
            "write_h5ad, or export the matrix as text."
        ) from None


def _read(file: h5py.File, name: str, sheet: str | None) -> Dataset:
    _refuse_links(file, name)
    places = {"X": ("X", "var"), "raw": ("raw/X", "raw/var")}
    places |= {layer: (f"layers/{layer}", "var") for layer in file.get("layers", [])}
    if "raw.X" in file:
        places["raw"] = ("raw.X", "raw.var")
    places = {key: place for key, place in places.items() if place[0] in file}
    if sheet is not None and sheet not in places:
        raise OptionError(f'{name} has no matrix "{sheet}". Choose from {some(places, 30)}.')
    sheet = sheet or next(iter(places), "X")
    values = _matrix(file[places[sheet][0]], name)
    samples, sample_info = _frame(file, "obs")
    genes, gene_info = _frame(file, places[sheet][1])
    if values.shape != (len(samples), len(genes)):
        raise ValueError("The matrix does not fit its names.")
    others = [key for key in places if key != sheet]
    text = f'Read the matrix "{sheet}". The setting "sheet" chooses another:'
    return Dataset(
        values=values.T,
        genes=genes,
        samples=samples,
        format="AnnData h5ad",
        name=name,
        gene_info=gene_info,
        sample_info=sample_info,
        findings=[note("sheet", text, others)] if others else [],
        orientation="genes-in-columns",
        sheets=list(places),
        sheet=sheet,
    )


def _refuse_links(file: h5py.File, name: str) -> None:
    """HDF5 can point into other files, which would let an upload read the server's."""

    def leads_outside(path: str, link: Any) -> bool:
        if not isinstance(link, h5py.HardLink):
            return isinstance(link, h5py.ExternalLink)
        item = file[path]
        return isinstance(item, h5py.Dataset) and bool(item.external or item.is_virtual)

    links: dict[str, Any] = {}
    file.visititems_links(links.__setitem__)
    if any(leads_outside(*link) for link in links.items()):
        raise DataError(
            f"{name} refers to other files. Write it again as one file, with write_h5ad."
        )


def _matrix(stored: Any, name: str) -> Floats:
    if isinstance(stored, h5py.Dataset):
        limits.check_cells(name, stored.size)
        return np.asarray(stored.astype(np.float64)[()])
    shape = tuple(map(int, stored.attrs.get("shape", stored.attrs.get("h5sparse_shape"))))
    limits.check_cells(name, max(shape[0] * shape[1], stored["data"].size))
    encoding = _text(stored.attrs.get("encoding-type", stored.attrs.get("h5sparse_format")))
    kind = sparse.csr_matrix if encoding.startswith("csr") else sparse.csc_matrix
    parts = stored["data"].astype(np.float64)[()], stored["indices"][()], stored["indptr"][()]
    matrix = kind(parts, shape=shape)
    matrix.check_format()
    return np.asarray(matrix.toarray())


def _frame(file: h5py.File, key: str) -> tuple[list[str], Columns]:
    stored = file[key]
    if isinstance(stored, h5py.Dataset):
        # Before anndata 0.7: one record array, with the categories kept under uns.
        index, *others = stored.dtype.names
        records = stored[()]
        return _texts(records[index]), {
            column: _texts(records[column], file.get(f"uns/{column}_categories"))
            for column in others
            if records[column].ndim == 1
        }
    index = _text(stored.attrs["_index"])
    order = [_text(column) for column in stored.attrs.get("column-order", [])]
    return _column(stored, index), {c: _column(stored, c) for c in order if c != index}


def _column(frame: h5py.Group, key: str) -> list[str]:
    stored = frame[key]
    if isinstance(stored, h5py.Dataset):
        return _texts(stored[()], frame.get(f"__categories/{key}"))
    if "codes" in stored:
        return _texts(stored["codes"][()], _column(stored, "categories"))
    cells = _texts(stored["values"][()])
    return ["" if masked else cell for cell, masked in zip(cells, stored["mask"][()], strict=True)]


def _texts(cells: Any, categories: Any = None) -> list[str]:
    if categories is None:
        return [_text(cell) for cell in cells]
    names = [_text(category) for category in categories[:]]
    return [names[code] if code >= 0 else "" for code in cells]


def _text(cell: Any) -> str:
    if isinstance(cell, bytes):
        return cell.decode()
    return "" if cell != cell else str(cell)
