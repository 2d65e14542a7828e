"""Importing the large libraries quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """What a program loads stays until it ends, so the garbage collector need never walk it.

    That walk is a tenth of the start-up. Later it would hold requests up, and make forked
    processes copy the pages that they share.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
