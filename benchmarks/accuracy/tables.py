"""The cached figures as Markdown tables."""

import re
from collections import defaultdict

import numpy as np

from benchmarks.accuracy.measure import BINS, OURS, PEER_NAMES, Cache
from benchmarks.accuracy.tasks import Task
from tests.support.shared import KNOWN_PAIRS

_HEADLINE = {
    "real/ecoli": "E. coli (real)",
    "dream4/multifactorial": "DREAM4, multifactorial",
    "dream4/series": "DREAM4, time series",
    "dream4/all": "DREAM4, all samples",
}
_REFUSED = "\N{EN DASH}"


def markdown(rows: list[dict]) -> str:
    """Columns with no figure in them are left out."""
    columns = [
        column
        for column in dict.fromkeys(column for row in rows for column in row)
        if any(row.get(column, "") not in ("", _REFUSED) for row in rows)
    ]
    cells = [[str(row.get(column, "")) for column in columns] for row in rows]
    lines = [f"| {' | '.join(line)} |\n" for line in [columns, *cells]]
    return lines[0] + "|---" * len(columns) + "|\n" + "".join(lines[1:]) if rows else ""


def tables(cache: Cache, tasks: list[Task], checks: list[Task]) -> dict[str, str]:
    groups = defaultdict(list)
    for task in tasks:
        groups[task.group].append(task)

    def results(method: str, group: str) -> list[dict]:
        found = [cache.get(method, task) for task in groups[group]]
        return found if all(found) else []

    def scores(group: str, methods: list[str]) -> dict:
        return _scores({method: results(method, group) for method in methods})

    rows = defaultdict(list)
    for group, title in _HEADLINE.items():
        if group in groups:
            rows["headline"].append({"Task": title} | scores(group, ["auto", *PEER_NAMES]))
    for group, own in groups.items():
        section, _, name = group.partition("/")
        random = [cache.get(method, task) or {} for task in own for method in OURS]
        random = [result["random"] for result in random if "random" in result]
        row = {"Task": name, "Random": f"{np.mean(random):.3f}" if random else ""}
        rows[section].append(row | scores(group, OURS + PEER_NAMES))
    for group in groups:
        if found := [result for result in results("auto", group) if "bins" in result]:
            rows["confidence"].append({"Task": group} | _reliability(found))
    for task in checks:
        if result := cache.get("auto", task):
            section, _, name = task.group.partition("/")
            rows[section].append({"Data": name} | _check(result))
    return {name: markdown(own) for name, own in rows.items()}


def _scores(results: dict[str, list[dict]]) -> dict:
    """Mean AUPR, the best in bold. A method that has not been run is left blank."""
    means = {
        method: round(np.mean([result.get("aupr", np.nan) for result in own]), 3)
        for method, own in results.items()
        if own
    }
    best = max((mean for mean in means.values() if mean >= 0), default=None)

    def cell(mean) -> str:
        if mean is None:
            return ""
        return _REFUSED if np.isnan(mean) else f"**{mean:.3f}**" if mean == best else f"{mean:.3f}"

    return {name if name in PEER_NAMES else f"`{name}`": cell(means.get(name)) for name in results}


def _reliability(results: list[dict]) -> dict:
    titles = [f"{low} to {high}" for low, high in zip(BINS, [*BINS[1:], 1], strict=True)]
    counts = [
        *np.sum([result["bins"] for result in results], axis=0),
        *np.sum([result.get("view", [[0, 0]] * 2) for result in results], axis=0),
    ]
    return {
        title: f"{true / found:.0%} of {found:,}" if found else "none"
        for title, (true, found) in zip([*titles, "Default view", "Arrows"], counts, strict=True)
    }


def _check(result: dict) -> dict:
    row = {"Links shown": f"{result['shown']:,}" if "shown" in result else _REFUSED}
    if "missed" in result:
        row["Known pairs shown"] = (
            f"{len(KNOWN_PAIRS) - len(result['missed'])} of {len(KNOWN_PAIRS)}"
        )
        row["Missed"] = ", ".join(map("\N{EN DASH}".join, result["missed"]))
    return row


def replace_tables(page: str, new: dict[str, str]) -> str:
    """Each table stands on the lines after a comment `<!-- table: NAME -->` and a blank one."""
    marked = re.compile(r"(<!-- table: (\w+) -->\n)(?:\n(?:\|.*\n)+)?")
    return marked.sub(lambda found: f"{found[1]}\n{new[found[2]]}", page)
