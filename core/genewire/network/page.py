"""One HTML file that holds the explorer and a result, and asks no server for anything."""

import base64
import gzip
import html
import re
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, get_args

import numpy as np
from pydantic_core import to_json

from genewire.errors import LimitError
from genewire.network import presented
from genewire.network.evidence import evidence_among
from genewire.network.network import Network, Relation
from genewire.network.paragraph import methods_of

_MOST_VALUES = 5_000_000
_MOST_OTHER_ROWS = 20_000
_MOST_EVIDENCE = 1000
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data: blob:; \
script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<div id="root"></div>
<script id="result" type="application/octet-stream">{result}</script>
<script type="module">{script}</script>
<script type="text/plain">{licences}</script>
</body>
</html>
"""


def page(
    network: Network,
    view: Mapping[str, Any],
    *,
    with_values: bool = False,
    credit: str | None = None,
) -> bytes:
    """`view` is what the page opens on, in the form that share links have."""
    least = view.get("threshold") if view.get("relation", "links") == "links" else None
    result = {"view": view, "credit": credit, **_answers(network, least, with_values)}
    packed = gzip.compress(to_json(result, inf_nan_mode="null"), 4, mtime=0)
    return _PAGE.format(
        title=html.escape(f"{network.record.dataset} - genewire"),
        style=_built("assets/index-*.css"),
        result=base64.b64encode(packed).decode(),
        script=_built("assets/index-*.js"),
        licences=_built("third-party-licenses.md"),
    ).encode()


def _built(pattern: str) -> str:
    """A file of the built frontend, which ships as data of the backend's package."""
    package = find_spec("genewire_backend")
    assert package and package.origin
    [path] = (Path(package.origin).parent / "static").glob(pattern)
    # Inside a script element, these would end it or start a comment.
    return re.sub(r"<(?=/script|!--)", r"\\x3C", path.read_text("utf-8"), flags=re.IGNORECASE)


def _answers(network: Network, least: float | None, with_values: bool) -> dict[str, Any]:
    relations = [name for name in get_args(Relation) if name in network.table_names]
    tables = {name: network.table(name) for name in network.table_names if name not in relations}
    answers = {
        "about": presented.as_about(network, with_values=with_values),
        "networks": {
            name: presented.as_network(
                network, name, presented.MOST_ROWS if name == "links" else _MOST_OTHER_ROWS
            )
            for name in relations
        },
        "tables": {
            name: presented.as_table(table.head(_MOST_OTHER_ROWS))
            for name, table in tables.items()
            if with_values or "sample" not in table
        },
        "modules": presented.as_modules(network, least),
        "methods": methods_of(network, least, with_values=with_values),
    }
    if not with_values:
        return answers
    values = network.data.values
    if values.size > _MOST_VALUES:
        raise LimitError(
            f"The result has {values.size:,} values, and an HTML file holds {_MOST_VALUES:,}. "
            "Export it without the values."
        )
    shown = network.links.loc[network.shown(least).index]
    profiles = presented.as_profile(network, list(range(len(values))))
    return answers | {
        "samples": presented.as_samples(network),
        "values": np.round(values, 4).tolist(),
        "cuts": [profile.cuts for profile in profiles],
        "evidence": {
            row: evidence_among(network, row, shown)
            for row in shown.index[:_MOST_EVIDENCE].tolist()
        },
    }
