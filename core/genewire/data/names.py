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


def looks_like_date(name: str) -> bool:
    """Whether a spreadsheet has turned this gene name into a date, as with MARCH1 and 1-Mar."""
    return _DATE.fullmatch(name) is not None


def column_key(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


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
        self._lookups: list[tuple[bool, dict[str, list[int]]]] = []
        for folded in (False, True):
            for names in name_lists:
                rows = defaultdict(list)
                for row, name in enumerate(names):
                    if name:
                        rows[name.casefold() if folded else name].append(row)
                self._lookups.append((folded, rows))

    def rows(self, name: str) -> list[int]:
        for folded, lookup in self._lookups:
            if found := lookup.get(name.casefold() if folded else name):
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
