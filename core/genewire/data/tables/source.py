"""Opening a user's file: size limits, gzip, and text as numbered lines."""

import gzip
import io
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TextIO

from genewire.data import limits
from genewire.errors import DataError, LimitError

_BLOCK = 4_000_000


class Lines:
    """A text file, read by line or by block, that knows its place and can take lines back."""

    def __init__(self, stream: TextIO, name: str) -> None:
        self.name = name
        self.number = 0
        """The number of the line last read."""
        self._stream = stream
        self._returned: list[str] = []

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        line = self._returned.pop() if self._returned else self._read_line()
        if not line:
            raise StopIteration
        self.number += 1
        return line

    def take_back(self, lines: list[str]) -> None:
        self._returned.extend(reversed(lines))
        self.number -= len(lines)

    def peek(self, most_lines: int) -> list[str]:
        lines, size = [], 0
        for line in self:
            lines.append(line)
            size += len(line)
            if len(lines) == most_lines or (size > _BLOCK and len(lines) > 20):
                break
        self.take_back(lines)
        return lines

    def blocks(self, end_mark: str | None = None) -> Iterator[tuple[int, str]]:
        """Whole lines, each block with its first line's number, up to a line that opens with
        `end_mark`. With a mark, the lines from it on can still be read afterwards."""
        size = _BLOCK if end_mark is None else _BLOCK // 20
        while True:
            text = "".join(reversed(self._returned))
            self._returned.clear()
            if not text or end_mark is None or end_mark not in text:
                text += self._stream.read(size) + self._read_line()
            end = f"\n{text}".find(f"\n{end_mark}") if end_mark else -1
            if end >= 0:
                self._returned = io.StringIO(text[end:]).readlines()[::-1]
                text = text[:end]
            first, self.number = self.number + 1, self.number + text.count("\n")
            if text:
                yield first, text
            if end >= 0 or not text:
                return
            size = min(2 * size, _BLOCK)

    def _read_line(self) -> str:
        line = self._stream.readline(limits.MAX_LINE_CHARACTERS)
        if len(line) == limits.MAX_LINE_CHARACTERS:
            raise LimitError(
                f"{self.name} has a line longer than the limit of {len(line):,} characters. "
                "Save it as a table with one gene on each line."
            )
        return line


@dataclass(frozen=True)
class Source:
    """An unpacked file, under the name that its user knows."""

    path: Path
    name: str

    def starts_with(self, *signatures: bytes) -> bool:
        with self.path.open("rb") as file:
            return file.read(16).startswith(signatures)

    @contextmanager
    def lines(self) -> Iterator[Lines]:
        try:
            with self.path.open(encoding="utf-8-sig") as stream:
                yield Lines(stream, self.name)
        except UnicodeDecodeError:
            raise DataError(
                f"{self.name} is not UTF-8 text. Save it again as UTF-8 (in Excel: "
                '"CSV UTF-8"), or as an .xlsx workbook.'
            ) from None

    def check_cells(self, separator: str) -> None:
        """Refuse too many cells by counting separators, before any of them is parsed."""
        if self.path.stat().st_size <= limits.MAX_CELLS:
            return
        cells = 0
        with self.path.open("rb") as file:
            while block := file.read(_BLOCK):
                cells += block.count(separator.encode())
                limits.check_cells(self.name, cells)


@contextmanager
def open_source(
    path: Path, name: str | None = None, most_bytes: int | None = None
) -> Iterator[Source]:
    """`most_bytes` is a tighter limit, packed or not, for tables that are held as text."""
    name = name or path.name
    if not path.is_file():
        raise DataError(f"There is no file {path}. Check the name and the folder.")
    limits.check_bytes(name, path.stat().st_size)
    most_bytes = most_bytes or sys.maxsize
    limits.check_companion(name, path.stat().st_size, most_bytes)
    source = Source(path, name)
    if not source.starts_with(b"\x1f\x8b"):
        yield source
        return
    with tempfile.TemporaryDirectory() as folder:
        unpacked = Source(Path(folder, "unpacked"), name)
        try:
            with gzip.open(path) as packed, unpacked.path.open("wb") as target:
                while block := packed.read(_BLOCK):
                    target.write(block)
                    limits.check_unpacked(name, target.tell())
                    limits.check_companion(name, target.tell(), most_bytes)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise DataError(
                f"{name} is a damaged or incomplete gzip file. Download or copy it again."
            ) from None
        yield unpacked


@contextmanager
def spooled(content: BinaryIO) -> Iterator[Path]:
    """A stream as a temporary file, for readers that take a path."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        with path.open("wb") as target:
            shutil.copyfileobj(content, target)
        yield path
