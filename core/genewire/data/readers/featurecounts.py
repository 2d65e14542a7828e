"""The count table of featureCounts."""

import re
from dataclasses import replace

from genewire.data.dataset import Dataset
from genewire.data.readers.delimited import read_delimited
from genewire.data.tables.source import Lines, Source


def is_featurecounts(head: list[str]) -> bool:
    return any(
        re.match(r'"?Geneid\W+Chr\W+Start\W+End\W+Strand\W+Length', line) for line in head[:5]
    )


def read_featurecounts(lines: Lines, source: Source) -> Dataset:
    table = read_delimited(lines, source)
    return replace(
        table, format="featureCounts", samples=_file_names(table.samples), swappable=False
    )


def _file_names(paths: list[str]) -> list[str]:
    """Drop the folders, which name a person's machine, but for those that tell samples apart."""
    parts = [re.split(r"[/\\]", path) for path in paths]
    for depth in range(1, max(map(len, parts)) + 1):
        names = ["/".join(part[-depth:]) for part in parts]
        if len(set(names)) == len(set(paths)):
            break
    return names
