"""Reading and keeping the files that come beside a matrix."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from genewire.archive import read_archive, whole_file, write_archive
from genewire.data.companions import (
    read_annotation,
    read_eqtl,
    read_marker_positions,
    read_names,
    read_sample_sheet,
)
from genewire.data.dataset import Companions
from genewire.data.findings import Finding
from genewire.data.genotypes import Genotypes
from genewire.data.readers.genotypes import read_genotypes
from genewire.data.tables.source import spooled

CompanionKind = Literal[
    "samples", "annotation", "genes", "regulators", "genotypes", "eqtl", "markers"
]
_READERS: dict[CompanionKind, Any] = {
    "samples": read_sample_sheet,
    "annotation": read_annotation,
    "genes": read_names,
    "regulators": read_names,
    "genotypes": read_genotypes,
    "eqtl": read_eqtl,
    "markers": read_marker_positions,
}


class Upload(NamedTuple):
    name: str
    content: BinaryIO


def read_companions(uploads: Mapping[CompanionKind, Upload]) -> dict[str, Any]:
    companions: dict[str, Any] = {}
    for kind, upload in uploads.items():
        with spooled(upload.content) as path:
            companions[kind] = _READERS[kind](path, upload.name)
    return companions


def keep_companions(companions: Companions, folder: Path) -> dict[str, Any]:
    """The JSON for the data set's row. `folder` is the data set's own."""
    genotypes = companions.genotypes
    name = None if genotypes is None else _keep_genotypes(genotypes, folder)
    # The row names the newest of the others until this change is committed.
    others = [path for path in folder.glob("genotypes-*.npz") if path.name != name]
    for path in sorted(others, key=lambda path: path.stat().st_mtime_ns)[:-1]:
        path.unlink(missing_ok=True)
    return vars(companions) | {"genotypes": name}


def kept_companions(kept: Mapping[str, Any], folder: Path) -> Companions:
    if not kept.get("genotypes"):
        return Companions(**kept)
    about, arrays = read_archive(folder / kept["genotypes"])
    about["findings"] = [Finding.model_validate(finding) for finding in about["findings"]]
    return Companions(**{**kept, "genotypes": Genotypes(arrays["values"], **about)})


def _keep_genotypes(genotypes: Genotypes, folder: Path) -> str:
    about = {key: part for key, part in vars(genotypes).items() if key != "values"}
    digest = hashlib.sha256(genotypes.values.tobytes() + repr(about).encode())
    path = folder / f"genotypes-{digest.hexdigest()[:16]}.npz"
    if not path.exists():
        with whole_file(path) as file:
            write_archive(file, about, values=genotypes.values)
    path.touch()
    return path.name
