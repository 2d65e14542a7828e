"""The markers behind a result's edges."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genewire.data.prepared import Prepared

if TYPE_CHECKING:
    from genewire.network.network import Network

LINKED = 0.8
"""From this correlation on, another gene's marker could stand behind the same edge."""


def linked_genes(data: Prepared, source: int) -> list[tuple[int, str, float]]:
    """Other genes with a marker linked to one of the source's: gene, marker and correlation."""
    return _linked(data, [source])[0]


def _linked(data: Prepared, sources: list[int]) -> list[list[tuple[int, str, float]]]:
    assert data.dosages is not None
    centred = data.dosages - data.dosages.mean(axis=1, keepdims=True)
    unit = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    genes = np.repeat(np.arange(len(data.genes)), list(map(len, data.eqtls)))
    markers = np.array([marker for own in data.eqtls for marker in own])
    found = []
    for source in sources:
        sizes = np.abs(unit[data.eqtls[source]] @ unit.T).max(axis=0, initial=0)[markers].round(3)
        near = np.flatnonzero((sizes > LINKED) & (genes != source))
        best: dict[int, tuple[int, str, float]] = {}
        for pair in near[np.argsort(-sizes[near], kind="stable")]:
            gene = int(genes[pair])
            best.setdefault(gene, (gene, data.markers[markers[pair]], float(sizes[pair])))
        found.append(list(best.values()))
    return found


def eqtl_table(network: "Network") -> pd.DataFrame:
    data = network.data
    pairs = [(gene, data.markers[row]) for gene, own in enumerate(data.eqtls) for row in own]
    return pd.DataFrame(pairs, columns=["gene", "marker"])


def linked_table(network: "Network") -> pd.DataFrame:
    """For each source of a confirmed edge, the genes that could be the source instead."""
    links = network.links
    sources = np.unique(links["source"][links["confidence"] != 0]).tolist()
    rows = [
        (source, *other)
        for source, others in zip(sources, _linked(network.data, sources), strict=True)
        for other in others
    ]
    table = pd.DataFrame(rows, columns=["source", "gene", "marker", "correlation"])
    return table.astype({"source": np.int32, "gene": np.int32})
