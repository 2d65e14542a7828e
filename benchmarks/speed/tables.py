"""Figures as the Markdown tables of the page."""

import re

from tests.support.shared import ROOT

PAGE = ROOT / "docs/benchmarks/speed.md"


def figure(value) -> str:
    """Two significant digits, down to a thousandth. A tuple is a small input and a large one."""
    if isinstance(value, tuple):
        return " / ".join("-" if part is None else figure(part) for part in value)
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, int) or abs(value) >= 10:
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 1 else f"{value:.2f}" if value >= 0.1 else f"{value:.3f}"


def by_size(small: dict, large: dict) -> dict:
    return {interface: (seconds, large.get(interface)) for interface, seconds in small.items()}


def markdown(rows: list[dict]) -> str:
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    head, *body = [headings, *([figure(row.get(key)) for key in headings] for row in rows)]
    lines = [f"| {' | '.join(cells)} |\n" for cells in (head, *body)]
    return "".join([lines[0], "|---" * len(head) + "|\n", *lines[1:]])


def write_into_page(part: str, table: str) -> None:
    """A part's table stands under a comment with its name."""
    old = re.compile(rf"(<!-- {part} -->\n\n)(\|.*\n)*")
    text, found = old.subn(lambda match: match[1] + table, PAGE.read_text())
    assert found == 1, f"{PAGE} has no place for {part}"
    PAGE.write_text(text)
