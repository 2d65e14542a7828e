"""Files that appear whole or not at all, and arrays with their description. Nothing is pickled."""

import json
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from pydantic_core import to_json

from genewire.errors import DataError

FORMAT = 1


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Write under a temporary name, and rename on success."""
    temporary = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
        _sync(path.parent)
    finally:
        temporary.unlink(missing_ok=True)


def _sync(folder: Path) -> None:
    """After a power cut, the tables must not list a file whose new name never reached the disk."""
    with suppress(OSError):  # a folder may be writable but not readable, or its system refuse
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_archive(file: BinaryIO, about: Mapping[str, Any], **arrays: Any) -> None:
    """A NumPy .npz, in which the entry `about` is JSON."""
    described = np.frombuffer(to_json({"archive_format": FORMAT, **about}), np.uint8)
    np.savez(file, allow_pickle=False, about=described, **arrays)


def read_archive(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    with np.load(path) as stored:
        arrays = dict(stored)
    about = json.loads(arrays.pop("about").tobytes())
    if about.pop("archive_format") > FORMAT:
        raise DataError(f"{path.name} was written by a newer genewire. Upgrade to open it.")
    return about, arrays
