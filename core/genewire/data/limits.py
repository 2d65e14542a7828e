"""The sizes that genewire accepts."""

from genewire.errors import LimitError

MAX_FILE_BYTES = 2 * 10**9
MAX_UNPACKED_BYTES = 2 * 10**9
MAX_COMPANION_BYTES = 500 * 10**6
MAX_KNOWN_NETWORK_BYTES = 50 * 10**6
MAX_CELLS = 250_000_000
MAX_WORKBOOK_CELLS = 30_000_000
MAX_LINE_CHARACTERS = 20_000_000
MAX_ANALYSED_GENES = 30_000
MAX_SEM_GENES = 5_000
MIN_SAMPLES = 6
FEW_SAMPLES = 20

_REMEDY = "Keep only the genes and samples that you need, and save the file again."


def too_large(name: str) -> str:
    return f"{name} is larger than the limit of {MAX_FILE_BYTES / 1e9:g} GB. {_REMEDY}"


def check_bytes(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(too_large(name))


def check_unpacked(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise LimitError(
            f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e9:g} GB. {_REMEDY}"
        )


def check_companion(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise LimitError(
            f"{name} holds more than the limit of {limit / 1e6:g} MB for such a table. Keep only "
            "the rows and columns that you need."
        )


def check_cells(name: str, cells: int, *, workbook: bool = False) -> None:
    limit = MAX_WORKBOOK_CELLS if workbook else MAX_CELLS
    if cells > limit:
        kind = " in a workbook" if workbook else ""
        raise LimitError(f"{name} has more than the limit of {limit:,} cells{kind}. {_REMEDY}")
