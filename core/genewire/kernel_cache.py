"""Where compiled kernels are kept.

Numba notices an edit to a kernel's own file, but not to a function that it calls from another. So
the folder is named after all the kernels' sources, and no upgrade can meet stale machine code.
"""

import hashlib
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path


@cache
def kernel_cache() -> Path:
    package = Path(__file__).parent
    digest = hashlib.sha256(f"{package} {sys.version} {version('numba')}".encode())
    for path in sorted(package.rglob("*.py")):
        source = path.read_bytes()
        if path.name == "compiled.py" or b"\nfrom genewire.compiled import" in source:
            digest.update(source + str(path.stat().st_mtime_ns).encode())
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return (
        Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache / "genewire") / digest.hexdigest()[:16]
    )
