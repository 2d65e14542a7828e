"""Which of the user's gene sets are over-represented in which module."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd

from genewire.data.tables.source import open_source
from genewire.errors import DataError, some
from genewire.network.modules import module_numbers

if TYPE_CHECKING:
    from genewire.network.network import Network

GeneSets: TypeAlias = str | PathLike[str] | Mapping[str, Iterable[str]]
SMALLEST_SET = 3
MOST_GMT_BYTES = 100_000_000


def read_gmt(path: Path, name: str | None = None) -> dict[str, list[str]]:
    """A set on each line: its name, a description and its genes, separated by tabs."""
    sets: dict[str, list[str]] = {}
    with open_source(path, name, MOST_GMT_BYTES) as source, source.lines() as lines:
        for line in lines:
            title, *cells = (cell.strip().strip('"') for cell in line.split("\t"))
            if title and not title.startswith("#") and any(cells[1:]):
                sets.setdefault(title, []).extend(filter(None, cells[1:]))
    if not sets:
        raise DataError(
            f"{source.name} holds no gene set. A GMT file has a set on each line: its name, a "
            "description and its genes, separated by tabs."
        )
    return sets


def enrichment(
    network: "Network", sets: GeneSets, min_confidence: float | None = None
) -> pd.DataFrame:
    """One-sided hypergeometric tests, best first, with the analysed genes as background.

    `q` is Benjamini and Hochberg's, over every module and every set with three analysed genes or
    more. Pairs that share no gene count as tests, but are not listed.
    """
    from scipy import stats

    data, modules = network.data, module_numbers(network, min_confidence)
    given = sets if isinstance(sets, Mapping) else read_gmt(Path(sets))
    matched = {title: data.index.match(names)[0] for title, names in given.items()}
    tested = {title: genes for title, genes in matched.items() if len(genes) >= SMALLEST_SET}
    if not tested:
        raise DataError(
            f"No gene set holds {SMALLEST_SET} analysed genes. The first names "
            f"{some(list(next(iter(given.values()), [])), 3)}; the network has "
            f"{some(data.labels, 3)}. Use sets of the same organism and kind of identifier."
        )
    sizes = np.array([len(genes) for genes in tested.values()])
    genes = np.concatenate(list(tested.values()))
    keys = np.repeat(np.arange(sizes.size), sizes) + sizes.size * modules[genes]
    order = np.argsort(keys, kind="stable")[(modules[genes] == 0).sum() :]
    keys, starts, overlap = np.unique(keys[order], return_index=True, return_counts=True)
    module, which = np.divmod(keys, sizes.size)
    members, total = np.bincount(modules)[module], len(data.genes)
    cases, case = np.unique([overlap, sizes[which], members], axis=1, return_inverse=True)
    p = stats.hypergeom.sf(cases[0] - 1, total, cases[1], cases[2])[case.ravel()]
    unlisted = np.ones(sizes.size * modules.max() - p.size)
    labels = np.array(data.labels, object)[genes[order]].tolist()
    table = pd.DataFrame(
        {
            "module": module,
            "set": np.array(list(tested), object)[which],
            "overlap": overlap,
            "module_size": members,
            "set_size": sizes[which],
            "fold": overlap * total / (members * sizes[which]),
            "p": p,
            "q": stats.false_discovery_control(np.r_[p, unlisted])[: p.size] if p.size else p,
            "genes": [
                ", ".join(labels[at : at + n]) for at, n in zip(starts, overlap, strict=True)
            ],
        }
    )
    return table.sort_values("p", kind="stable", ignore_index=True)
