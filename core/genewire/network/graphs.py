"""A table of edges in the formats that network programs read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd
from pydantic_core import to_json

from genewire.network.links import DECIDED
from genewire.network.modules import module_numbers
from genewire.network.network import Network

Positions = Mapping[str, Sequence[float]]
_ENDS = ["source", "target"]
_KINDS = {"b": "boolean", "i": "long", "u": "long", "f": "double"}
_UP, _DOWN, _NEUTRAL = "#C8571B", "#2A7CC2", "#74838C"


@dataclass(frozen=True)
class Graph:
    name: str
    nodes: pd.DataFrame
    """Indexed by identifier."""
    edges: pd.DataFrame
    positions: Positions

    @classmethod
    def of(
        cls,
        network: Network,
        edges: pd.DataFrame,
        *,
        every_gene: bool,
        min_confidence: float | None,
        positions: Positions,
    ) -> "Graph":
        data = network.data
        own = {"label": data.labels, "module": module_numbers(network, min_confidence)}
        taken = {*own, "id", "name", "represents"}
        known = {key: cells for key, cells in data.annotation.items() if key not in taken}
        nodes = pd.DataFrame(own | known, data.genes)
        if not every_gene:
            nodes = nodes[nodes.index.isin(edges[_ENDS].to_numpy().ravel())]
        return cls(network.record.dataset, nodes, edges, positions)

    @property
    def described(self) -> pd.DataFrame:
        """The edges' attributes, with those that Cytoscape names and styles them by."""
        edges = self.edges
        sign = np.where(edges["weight"] < 0, "negative", "positive") if "weight" in edges else "any"
        directed = edges["direction"] >= DECIDED if "direction" in edges else False
        return edges.drop(columns=_ENDS).assign(interaction=sign, directed=directed)


def _kinds(table: pd.DataFrame) -> dict[str, str]:
    return {name: _KINDS.get(dtype.kind, "string") for name, dtype in table.dtypes.items()}


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    rows = zip(*(table[name].tolist() for name in table), strict=True)
    names = list(table)
    return [
        {name: cell for name, cell in zip(names, row, strict=True) if cell == cell and cell != ""}
        for row in rows
    ]


def write_graphml(graph: Graph, file: BinaryIO) -> None:
    tables = {"node": graph.nodes, "edge": graph.edges.drop(columns=_ENDS)}
    quoted = {gene: quoteattr(gene) for gene in graph.nodes.index}
    heads = {
        "node": [f"id={gene}" for gene in quoted.values()],
        "edge": [
            f"source={quoted[source]} target={quoted[target]}"
            for source, target in graph.edges[_ENDS].to_numpy()
        ],
    }
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ]
    body = ['<graph edgedefault="directed">']
    for part, table in tables.items():
        keys = {name: f"{part[0]}{number}" for number, name in enumerate(table)}
        lines += [
            f'<key id="{keys[name]}" for="{part}" attr.name={quoteattr(name)} attr.type="{kind}"/>'
            for name, kind in _kinds(table).items()
        ]
        for head, row in zip(heads[part], _records(table), strict=True):
            cells = "".join(
                f'<data key="{keys[name]}">'
                f"{escape(cell) if isinstance(cell, str) else str(cell).lower()}</data>"
                for name, cell in row.items()
            )
            body.append(f"<{part} {head}>{cells}</{part}>")
    file.write("\n".join([*lines, *body, "</graph>", "</graphml>", ""]).encode())


def write_sif(graph: Graph, file: BinaryIO) -> None:
    """SIF has no attributes, so sign, direction and lag go into the interaction's name."""
    ends = graph.edges[_ENDS].to_numpy()
    for (source, target), edge in zip(ends, _records(graph.described), strict=True):
        kind = edge["interaction"] + ("" if edge["directed"] else "_undirected")
        lag = f"_lag{edge['lag']:g}" if edge.get("lag") else ""
        file.write(f"{source}\t{kind}{lag}\t{target}\n".encode())


def write_cytoscape_json(graph: Graph, file: BinaryIO) -> None:
    nodes = []
    for gene, row in zip(graph.nodes.index, _records(graph.nodes), strict=True):
        node: dict[str, Any] = {"data": {"id": gene, "value": gene, "name": gene, **row}}
        if gene in graph.positions:
            node["position"] = dict(zip("xy", graph.positions[gene], strict=True))
        nodes.append(node)
    rows = _records(graph.edges[_ENDS].join(graph.described).assign(key=graph.edges.index))
    content = {
        "data": {"name": graph.name},
        "directed": True,
        "multigraph": bool(graph.edges.duplicated(_ENDS).any()),
        "elements": {"nodes": nodes, "edges": [{"data": row} for row in rows]},
    }
    file.write(to_json(content))


def write_cx2(graph: Graph, file: BinaryIO) -> None:
    numbers = {gene: number for number, gene in enumerate(graph.nodes.index)}
    genes, described = graph.nodes.assign(name=graph.nodes.index), graph.described
    # Cytoscape lays out a network that has no positions, but not one that has only some.
    placed = all(gene in graph.positions for gene in numbers)
    nodes = [
        {"id": number, "v": row}
        | (dict(zip("xy", graph.positions[row["name"]], strict=True)) if placed else {})
        for number, row in enumerate(_records(genes))
    ]
    rows = zip(graph.edges[_ENDS].to_numpy(), _records(described), strict=True)
    edges = [
        {"id": number, "s": numbers[source], "t": numbers[target], "v": row}
        for number, ((source, target), row) in enumerate(rows)
    ]
    declared = {
        part: {name: {"d": kind} for name, kind in _kinds(table).items()}
        for part, table in (("nodes", genes), ("edges", described))
    }
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [{"networkAttributes": {"name": {"d": "string"}}, **declared}],
        "networkAttributes": [{"name": graph.name}],
        "nodes": nodes,
        "edges": edges,
        "visualProperties": [_STYLE],
    }
    counts = [{"name": name, "elementCount": len(part)} for name, part in aspects.items()]
    content = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": counts},
        *({name: part} for name, part in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]
    file.write(to_json(content))


def _discrete(attribute: str, kind: str, looks: Mapping[Any, str]) -> dict[str, Any]:
    pairs = [{"v": value, "vp": look} for value, look in looks.items()]
    return {"type": "DISCRETE", "definition": {"attribute": attribute, "type": kind, "map": pairs}}


_SIGNS = _discrete("interaction", "string", {"positive": _UP, "negative": _DOWN})
_STYLE = {
    "default": {
        "network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
        "node": {
            "NODE_SHAPE": "ellipse",
            "NODE_WIDTH": 24,
            "NODE_HEIGHT": 24,
            "NODE_BACKGROUND_COLOR": "#D5DDE0",
        },
        "edge": {"EDGE_LINE_COLOR": _NEUTRAL, "EDGE_WIDTH": 2},
    },
    "nodeMapping": {
        "NODE_LABEL": {
            "type": "PASSTHROUGH",
            "definition": {"attribute": "label", "type": "string"},
        }
    },
    "edgeMapping": {
        "EDGE_LINE_COLOR": _SIGNS,
        "EDGE_TARGET_ARROW_COLOR": _SIGNS,
        "EDGE_TARGET_ARROW_SHAPE": _discrete("directed", "boolean", {True: "triangle"}),
    },
}
