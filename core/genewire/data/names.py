"""Matching the names that users type to the names in their data."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|mrz|mär|okt|dez"
_DATE = re.compile(
    rf"\d{{1,2}}[-./ ]+({_MONTH})\.?([-./ ]\d{{2,4}})?|({_MONTH})[-/ ]\d{{2}}"
    r"|\d{4}-\d\d-\d\d([ T]00:00:00)?|\d\d?/\d\d?/\d{2,4}|\d\d?\.\d\d?\.\d{4}",
    re.IGNORECASE,
)
PERTURBATION = "ko|kd|oe|knock(?:ed)?[ -]?(?:out|down)|overexpress(?:ed|ion)|deleted|deletion"
_PERTURBED = re.compile(rf"(gene)?(perturbed|perturbation|{PERTURBATION})(gene)?s?|targetgene")


def looks_like_date(name: str) -> bool:
    """Whether a spreadsheet has turned this gene name into a date, as with MARCH1 and 1-Mar."""
    return _DATE.fullmatch(name) is not None


def column_key(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def heads_perturbations(heading: str) -> bool:
    return _PERTURBED.fullmatch(column_key(heading)) is not None


def numbered_apart(names: Sequence[str]) -> list[str]:
    """Give repeats a number: a, b, a becomes "a (1)", "b", "a (2)"."""
    totals, taken, result = Counter(names), set(names), []
    used: Counter[str] = Counter()
    for name in names:
        numbered = name
        while totals[name] > 1 and numbered in taken:
            used[name] += 1
            numbered = f"{name} ({used[name]})"
        result.append(numbered)
    return result


class NameIndex:
    """Finds rows by any of their names: exactly if it can, and otherwise ignoring case."""

    def __init__(self, *name_lists: Sequence[str]) -> None:
        self._name_lists = name_lists
        self._lookups: dict[tuple[bool, int], dict[str, list[int]]] = {}

    def _lookup(self, folded: bool, which: int) -> dict[str, list[int]]:
        """Made when first needed, since most names are found by the first."""
        if (folded, which) not in self._lookups:
            rows = defaultdict(list)
            for row, name in enumerate(self._name_lists[which]):
                if name:
                    rows[name.casefold() if folded else name].append(row)
            self._lookups[folded, which] = rows
        return self._lookups[folded, which]

    def rows(self, name: str) -> list[int]:
        for folded in (False, True):
            for which in range(len(self._name_lists)):
                if found := self._lookup(folded, which).get(name.casefold() if folded else name):
                    return found
        return []

    def match(self, names: Iterable[str]) -> tuple[list[int], list[str]]:
        """The rows that the names find, and the names that find none."""
        found: set[int] = set()
        unmatched = []
        for name in names:
            rows = self.rows(name)
            found.update(rows)
            if not rows:
                unmatched.append(name)
        return sorted(found), unmatched
