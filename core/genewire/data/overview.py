"""The numbers behind the data page's pictures. Large matrices are thinned evenly."""

import numpy as np
from pydantic import BaseModel

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared

_HEAT_GENES, _HEAT_SAMPLES = 150, 200
_BOX_SAMPLES, _PCA_GENES, _PCA_SAMPLES = 200, 500, 3000


class HeatMap(BaseModel):
    """The most variable genes, standardised, with like rows and columns side by side."""

    genes: list[str]
    samples: list[str]
    values: list[list[float]]


class Box(BaseModel):
    sample: str
    quantiles: list[float]
    """At 5, 25, 50, 75 and 95 percent."""


class Components(BaseModel):
    explained: list[float]
    points: list[list[float]]
    about: dict[str, list[str]]
    """The name and metadata of each point's sample."""


class Overview(BaseModel):
    heat_map: HeatMap
    boxes: list[Box]
    components: Components


def overview(data: Prepared, file_order: list[str]) -> Overview:
    from scipy.cluster import hierarchy  # the server starts without SciPy

    place = {name: index for index, name in enumerate(file_order)}
    names = np.array(data.samples["sample"], dtype=object)
    ordered = np.argsort([place[name] for name in names], kind="stable")
    variable = np.argsort(-data.values.var(axis=1), kind="stable")

    genes, samples = variable[:_HEAT_GENES], _thinned(ordered, _HEAT_SAMPLES)
    block = _centred(data.values[np.ix_(genes, samples)])
    block /= np.maximum(block.std(axis=1, keepdims=True), 1e-12)
    rows, columns = (
        hierarchy.leaves_list(hierarchy.linkage(side, "ward")) for side in (block, block.T)
    )
    heat_map = HeatMap(
        genes=[data.labels[gene] for gene in genes[rows]],
        samples=list(names[samples[columns]]),
        values=block[np.ix_(rows, columns)].round(2).tolist(),
    )

    samples = _thinned(ordered, _BOX_SAMPLES)
    quantiles = np.quantile(data.values[:, samples], [0.05, 0.25, 0.5, 0.75, 0.95], axis=0).T
    boxes = [
        Box(sample=name, quantiles=row)
        for name, row in zip(names[samples], quantiles.tolist(), strict=True)
    ]

    samples = _thinned(ordered, _PCA_SAMPLES)
    block = _centred(data.values[np.ix_(variable[:_PCA_GENES], samples)])
    variances, axes = np.linalg.eigh(block @ block.T)
    components = Components(
        explained=(variances[:-3:-1] / max(variances.sum(), 1e-300)).tolist(),
        points=(block.T @ axes[:, :-3:-1]).round(4).tolist(),
        about={key: [cells[sample] for sample in samples] for key, cells in data.samples.items()},
    )
    return Overview(heat_map=heat_map, boxes=boxes, components=components)


def _thinned(items: Ints, most: int) -> Ints:
    return np.asarray(items[np.linspace(0, items.size - 1, min(most, items.size)).astype(int)])


def _centred(block: Floats) -> Floats:
    return np.asarray(block - block.mean(axis=1, keepdims=True))
