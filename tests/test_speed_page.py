"""The speed benchmark's parts and the page that holds their tables."""

import re

from benchmarks.speed import tables
from benchmarks.speed.__main__ import PARTS


def test_each_part_has_one_table_and_writing_replaces_only_that(tmp_path, monkeypatch):
    before = tables.PAGE.read_text()
    assert sorted(re.findall(r"<!-- (.*) -->\n\n\|", before)) == sorted(PARTS)
    monkeypatch.setattr(tables, "PAGE", tmp_path / "speed.md")
    tables.PAGE.write_text(before)
    rows = [{"Format": "TSV", "Library": (0.0123, 1234.5)}, {"Format": "GCT", "HTTP": (1.26, None)}]
    tables.write_into_page("readers", tables.markdown(rows))
    head, _, rest = before.partition("<!-- readers -->\n\n")
    assert tables.PAGE.read_text() == (
        f"{head}<!-- readers -->\n\n"
        "| Format | Library | HTTP |\n|---|---|---|\n"
        "| TSV | 0.012 / 1,234 |  |\n| GCT |  | 1.3 / - |\n" + rest[rest.index("\n\n") + 1 :]
    )
