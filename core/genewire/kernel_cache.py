"""Where compiled kernels are kept.

Numba notices an edit to a kernel's own file, but not to a function that it calls from another. So
a kernel's folder is named after every source that it can reach, and no upgrade can meet stale
machine code. Where the sources lie does not count, so a new install reuses what has not changed.
"""

import hashlib
import os
import re
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(rb"^from genewire\.([\w.]+) import", re.MULTILINE)
_KEPT_SECONDS = 30 * 24 * 3600


@cache
def kernel_cache(source: Path | None = None) -> Path:
    """The folder for the kernels of one source file. With none, a folder named after them all."""
    reached, waiting = set(), [source] if source else list(_PACKAGE.rglob("*.py"))
    while waiting:
        path = waiting.pop()
        if path not in reached and (path.name == "compiled.py" or "compiled" in _imports(path)):
            reached.add(path)
            waiting += map(_source_of, _imports(path))
    digest = hashlib.sha256(f"{sys.version} {_numba_version()}".encode())
    for path in sorted(reached):
        digest.update(path.relative_to(_PACKAGE).as_posix().encode() + path.read_bytes())
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return (
        Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache / "genewire") / digest.hexdigest()[:16]
    )


def use(folder: Path) -> None:
    """Note that a folder is still wanted. A new one clears away those that long were not."""
    if not folder.exists():
        current = {kernel_cache(source) for source in [None, *_PACKAGE.rglob("*.py")]}
        for other in set(folder.parent.glob("[0-9a-f]" * 16)) - current:
            with suppress(OSError):
                if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                    shutil.rmtree(other)
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):  # it may be another user's
        os.utime(folder)


@cache
def _numba_version() -> str:
    return version("numba")


@cache
def _imports(path: Path) -> list[str]:
    return [name.decode() for name in _IMPORT.findall(path.read_bytes())]


def _source_of(module: str) -> Path:
    path = _PACKAGE.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
