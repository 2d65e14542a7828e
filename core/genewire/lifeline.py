"""Ending a child process when `genewire serve` is gone, however that went."""

import os
import sys
import threading

VARIABLE = "GENEWIRE_SUPERVISED"


def end_with_parent() -> None:
    """The parent holds our standard input open, and the system closes it when the parent dies."""

    def wait() -> None:
        while os.read(sys.stdin.fileno(), 1):
            pass
        os._exit(0)

    if os.environ.get(VARIABLE):
        threading.Thread(target=wait, daemon=True).start()
