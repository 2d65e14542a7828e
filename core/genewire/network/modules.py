"""Groups of genes that are linked more among themselves than to the rest."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genewire.arrays import Ints

if TYPE_CHECKING:
    from genewire.network.network import Network

SMALLEST_MODULE = 3
MOST_LINKS = 20_000


@lru_cache(4)
def module_numbers(network: "Network", min_confidence: float | None = None) -> Ints:
    """Each gene's module by the Louvain method: 1 is the largest, and 0 is none."""
    import networkx

    links = network.links.loc[network.shown(min_confidence).index[:MOST_LINKS]]
    strength = links["confidence"].fillna(links["weight"].abs()).clip(lower=1e-6)
    ends = np.sort(links[["source", "target"]].to_numpy(), axis=1)
    pairs = strength.groupby([ends[:, 0], ends[:, 1]]).max()
    graph = networkx.Graph()
    graph.add_weighted_edges_from((int(a), int(b), value) for (a, b), value in pairs.items())
    found = networkx.community.louvain_communities(graph, seed=0, threshold=1e-5)
    numbers = np.zeros(len(network.data.genes), np.int64)
    for number, genes in enumerate(sorted(found, key=lambda genes: (-len(genes), min(genes))), 1):
        if len(genes) >= SMALLEST_MODULE:
            numbers[list(genes)] = number
    return numbers


def module_table(network: "Network", min_confidence: float | None = None) -> pd.DataFrame:
    """`module`, `gene` and `name`, for every gene that is in a module."""
    data, numbers = network.data, module_numbers(network, min_confidence)
    table = pd.DataFrame({"module": numbers, "gene": data.genes, "name": data.labels})
    return table[numbers > 0].sort_values("module", kind="stable", ignore_index=True)
