"""Refusals. Each message names the cause and the remedy, and is shown to the user as it is."""

from collections.abc import Iterable


class GenewireError(Exception):
    """Base of every refusal."""


class DataError(GenewireError):
    """A file or table cannot be read or analysed."""


class LimitError(DataError):
    """The input is past a stated limit."""


class OptionError(GenewireError):
    """A setting is unknown, out of range or contradicts another."""


class NotFoundError(GenewireError):
    """A stored data set, run or link does not exist."""


class StateError(GenewireError):
    """The request does not fit the state that a run is in."""


class BusyError(GenewireError):
    """A member has as many runs under way as they may."""


def some(names: Iterable[object], most: int = 5) -> str:
    """List the first few names, and count the rest."""
    listed = [str(name) for name in names]
    rest = len(listed) - most
    return ", ".join(listed[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def count(number: int, noun: str) -> str:
    """Write a number with its noun, such as "1 gene" or "2,000 genes"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size(number: float) -> str:
    """Write a number of bytes, such as "1.5 GB"."""
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if number >= 0.9995 * scale:
            return f"{float(f'{number / scale:.3g}'):,g} {unit}"
    return count(int(number), "byte")
