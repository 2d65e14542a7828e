"""Ending a child process when `genewire serve` is gone, however that went."""

import os
import sys
import threading

VARIABLE = "GENEWIRE_SUPERVISED"


def wait_for_release() -> None:
    """A child may load while the parent still sets the tables up. One byte then lets it go on."""
    if os.environ.get(VARIABLE) and not os.read(sys.stdin.fileno(), 1):
        sys.exit()


def end_with_parent() -> None:
    """The parent holds our standard input open, and the system closes it when the parent dies."""

    def wait() -> None:
        while os.read(sys.stdin.fileno(), 1):
            pass
        os._exit(0)

    if os.environ.get(VARIABLE):
        threading.Thread(target=wait, daemon=True).start()
