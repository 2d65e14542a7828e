"""From the ways in which genotypes are written to the number of copies of one allele."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from genewire.arrays import Bools, Ints
from genewire.data.findings import Finding, note
from genewire.data.tables.cells import is_missing, parse_number
from genewire.errors import DataError, count, some

Dosages = NDArray[np.float32]

_NO_CALL = re.compile(r"[.?\-NU]([/|: ]?[.?\-N])?|0 0|00|NC|NO ?CALL|.*[/|]\.|\.[/|].*")
_SEPARATED = re.compile(r"([^/|: ]+)[/|: ]([^/|: ]+)")
_HETEROZYGOUS = {"H", "HET", "HETEROZYGOUS"}
_IUPAC = {"R": "AG", "Y": "CT", "S": "CG", "W": "AT", "K": "GT", "M": "AC"}
_STAND_INS = (-1, -9, 9, -99, 99, -999)
_NONE, _BOTH = -1, -2


def decode(
    codes: Ints, spellings: Sequence[str], markers: Sequence[str], name: str
) -> tuple[Dosages, list[Finding]]:
    """`codes` holds, for each marker and sample, an index into `spellings`."""
    written = ["" if _is_no_call(cell.upper()) else cell.upper() for cell in spellings]
    numbers = [parse_number(cell.replace(",", "."), ".") for cell in written]
    words = np.array([number is None for number in numbers])
    if not words.any():
        return without_stand_ins(np.array(numbers, np.float32)[codes])
    numeric = ~words & np.array([bool(cell) for cell in written])
    uses = np.bincount(codes.ravel(), minlength=words.size)
    if uses[numeric].sum() > uses[words].sum():
        row, column = np.argwhere(words[codes])[0].tolist()
        raise DataError(
            f'{name}: marker {markers[row]} has "{spellings[codes[row, column]]}" among numbers. '
            "Write every genotype in one way, and leave a missing one empty."
        )
    # Among letters, a number such as 0 or -9 is a missing call.
    calls = ["" if number else cell for cell, number in zip(written, numeric, strict=True)]
    dosages, several = _count_alleles(codes, _allele_numbers(calls))
    if several.mean() > 0.5:
        found = sorted({spellings[code] for code in codes[several.argmax()].tolist()})
        raise DataError(
            f"{name}: marker {markers[int(several.argmax())]} has {some(found, 6)}, not the "
            "genotypes of two alleles. Put markers in rows, and write 0, 1, 2 or AA, AB, BB."
        )
    dosages[several] = np.nan
    text = f"Set aside {count(int(several.sum()), 'marker')} with more than two alleles."
    names = sorted(markers[row] for row in np.flatnonzero(several).tolist())
    return dosages, [note("genotypes", text, names)] if names else []


def without_stand_ins(values: Dosages) -> tuple[Dosages, list[Finding]]:
    """Among dosages of 0 to 2, programs write a missing one as -9 or the like."""
    values[np.isinf(values)] = np.nan
    outside = (values < 0) | (values > 2)
    odd = np.unique(values[outside])
    # -1 is a genotype in the codings -1, 0, 1 and -1, 1.
    if not (values > 1).any(where=~outside):
        outside &= values != -1
        odd = odd[odd != -1]
    if odd.size != 1 or odd[0] not in _STAND_INS:
        return values, []
    values[outside] = np.nan
    return values, [note("genotypes", f"Took the genotype {odd[0]:g} to mean missing.")]


def _is_no_call(cell: str) -> bool:
    return is_missing(cell) or _NO_CALL.fullmatch(cell) is not None


def _allele_numbers(calls: list[str]) -> Ints:
    """The two alleles of each spelling, numbered in alphabetical order."""
    plain = {call for call in calls if call and not _SEPARATED.fullmatch(call)}
    # AA, AB and BB are pairs of alleles; BY and RM are the names of two parents.
    paired = any(len(call) == 2 and call[0] == call[1] for call in plain)
    bases = len(plain & set("ACGT")) > 1

    def alleles(call: str) -> Sequence[str]:
        if match := _SEPARATED.fullmatch(call):
            return match.groups()
        if bases and call in _IUPAC:
            return _IUPAC[call]
        return call if paired and len(call) == 2 else (call, call)

    pairs = [alleles(call) for call in calls]
    names = sorted({allele for pair in pairs for allele in pair})
    numbers = {allele: number for number, allele in enumerate(names)} | {"": _NONE}
    if len(plain - _HETEROZYGOUS) > 1:
        numbers |= dict.fromkeys(_HETEROZYGOUS, _BOTH)
    return np.array([[numbers[allele] for allele in pair] for pair in pairs], np.int32)


def _count_alleles(codes: Ints, alleles: Ints) -> tuple[Dosages, Bools]:
    """Copies of each marker's later allele, and which markers have more than two."""
    dosages, several = np.empty(codes.shape, np.float32), np.zeros(len(codes), np.bool_)
    in_file = np.unique(alleles[alleles >= 0])
    for start in range(0, len(codes), 1000):
        rows = slice(start, start + 1000)
        block = alleles[codes[rows]]
        low = block.min(axis=(1, 2), where=block >= 0, initial=2**30, keepdims=True)
        high = block.max(axis=(1, 2), keepdims=True)
        if in_file.size == 2:
            low, high = in_file
        several[rows] = ((block > low) & (block < high)).any(axis=(1, 2))
        copies = np.select([block == _NONE, block == _BOTH], [np.nan, 0.5], block > low)
        dosages[rows] = copies.sum(axis=2)
    return dosages, several
