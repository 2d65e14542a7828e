"""From the ways in which genotypes are written to the number of copies of one allele."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from genewire.arrays import Bools, Ints
from genewire.data.findings import Finding, note, warning
from genewire.data.tables.cells import is_missing, parse_number
from genewire.errors import DataError, count, some

Dosages = NDArray[np.float32]

_NO_CALL = re.compile(r"[.?\-NU]([/|: ]?[.?\-N])?|0 0|00|NC|NO ?CALL|.*[/|]\.|\.[/|].*")
_SEPARATED = re.compile(r"([^/|: ]+)[/|: ]([^/|: ]+)")
_HETEROZYGOUS = {"H", "HET", "HETEROZYGOUS"}
_IUPAC = {"R": "AG", "Y": "CT", "S": "CG", "W": "AT", "K": "GT", "M": "AC"}
_STAND_INS = (5, -9, 9, -99, 99, -999, 999)
_NUMBERED_PAIR = re.compile(r"[1-4]{2}")
_USUAL_MISSING = 0.15
_NONE, _BOTH = -1, -2


def decode(
    codes: Ints, spellings: Sequence[str], markers: Sequence[str], name: str
) -> tuple[Dosages, list[Finding]]:
    """`codes` holds, for each marker and sample, an index into `spellings`."""
    written = _calls(spellings)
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
    findings = [note("genotypes", text, names)] if names else []
    for cell, call, share in zip(spellings, calls, uses / codes.size, strict=True):
        if cell and not call and share > _USUAL_MISSING:
            text = (
                f'Took "{cell}" to mean missing, though it is {share:.0%} of the genotypes. If it '
                "is a genotype, write them all as AA, AB and BB."
            )
            findings.append(warning("genotypes", text))
    return dosages, findings


def _calls(spellings: Sequence[str]) -> list[str]:
    """Each spelling in capitals, and empty if it means missing."""
    cells = [cell.upper() for cell in spellings]
    calls = ["" if _is_no_call(cell) else cell for cell in cells]
    present = {cell for cell, call in zip(spellings, calls, strict=True) if call}
    letters = set("".join(present)) - set("/|: ")
    if len(letters) == 2 and len({letter.upper() for letter in letters}) == 1:
        # AA, Aa and aa: only the case tells the alleles apart.
        allele = str.maketrans(dict(zip(sorted(letters), "AB", strict=True)))
        return [cell.translate(allele) * (cell in present) for cell in spellings]
    if len(letters) == 2 and (doubtful := {letter.upper() for letter in letters} & {"N", "-"}):
        # Beside NS or +/-, the genotype NN or -/- is the other homozygote.
        twice = re.compile(rf"{min(doubtful)}[/|: ]?{min(doubtful)}")
        if all(len(cell) > 1 for cell in present) and not _are_numbers(present):
            return [c if twice.fullmatch(c) else call for c, call in zip(cells, calls, strict=True)]
    pairs = present - {"0", "-9"}
    if len(pairs) > 1 and all(map(_NUMBERED_PAIR.fullmatch, pairs)) and pairs & {"11", "22", "33"}:
        # PLINK's numbered alleles: 11, 12 and 22.
        return ["/".join(call) if call in pairs else "" for call in calls]
    return calls


def _are_numbers(cells: set[str]) -> bool:
    return any(parse_number(cell, ".") is not None for cell in cells)


def without_stand_ins(values: Dosages) -> tuple[Dosages, list[Finding]]:
    """Among dosages, programs write a missing one as -9 or the like."""
    values[np.isinf(values)] = np.nan
    outside = (values < -1) | (values > 3)
    odd = np.unique(values[outside]).tolist()
    inside = ~outside & ~np.isnan(values)
    low, high = values.min(where=inside, initial=3), values.max(where=inside, initial=-1)
    # A dose of 5 or 9 beside 0 alone is a perturbation, and so is one among other doses.
    if low >= high or not set(odd) <= set(_STAND_INS) or (5 in odd and high > 2):
        return values, []
    # -1 is a genotype in the codings -1, 0, 1 and -1, 1.
    if low == -1 and 1 < high <= 2 and not ((values > -1) & (values < 0)).any():
        outside |= values == -1
        odd.append(-1)
    values[outside] = np.nan
    findings = [note("genotypes", f"Took the genotype {value:g} to mean missing.") for value in odd]
    if (low, high) == (0, 3) and not (values % 1 > 0).any():
        text = (
            "The genotypes run from 0 to 3, and were taken as amounts. If 0 or 3 means missing, "
            "leave those cells empty."
        )
        findings.append(warning("genotypes", text))
    return values, findings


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
