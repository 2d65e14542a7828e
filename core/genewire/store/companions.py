"""Reading and keeping the files that come beside a matrix."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from genewire.data.companions import read_annotation, read_names, read_sample_sheet
from genewire.data.dataset import Companions
from genewire.data.tables.source import spooled

CompanionKind = Literal["samples", "annotation", "genes", "regulators"]
_READERS: dict[CompanionKind, Any] = {
    "samples": read_sample_sheet,
    "annotation": read_annotation,
    "genes": read_names,
    "regulators": read_names,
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
    return vars(companions)


def kept_companions(kept: Mapping[str, Any], folder: Path) -> Companions:
    return Companions(**kept)
