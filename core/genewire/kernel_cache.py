"""Where compiled kernels are kept.

Numba notices an edit to a kernel's own file, but not to a function that it calls from another. So
a kernel's folder is named after every source that it can reach, and no upgrade can meet stale
machine code.
"""

import hashlib
import os
import re
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(rb"^from genewire\.([\w.]+) import", re.MULTILINE)


@cache
def kernel_cache(source: Path | None = None) -> Path:
    """The folder for the kernels of one source file. With none, a folder named after them all."""
    reached, waiting = set(), [source] if source else list(_PACKAGE.rglob("*.py"))
    while waiting:
        path = waiting.pop()
        if path not in reached and (path.name == "compiled.py" or "compiled" in _imports(path)):
            reached.add(path)
            waiting += map(_source_of, _imports(path))
    digest = hashlib.sha256(f"{_PACKAGE} {sys.version} {_numba_version()}".encode())
    for path in sorted(reached):
        digest.update(path.read_bytes() + str(path.stat().st_mtime_ns).encode())
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return (
        Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache / "genewire") / digest.hexdigest()[:16]
    )


@cache
def _numba_version() -> str:
    return version("numba")


@cache
def _imports(path: Path) -> list[str]:
    return [name.decode() for name in _IMPORT.findall(path.read_bytes())]


def _source_of(module: str) -> Path:
    path = _PACKAGE.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
