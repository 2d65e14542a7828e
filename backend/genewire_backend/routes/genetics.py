"""The markers behind the edges of a structural equation model."""

from fastapi import APIRouter
from pydantic import BaseModel

from genewire.data.prepare.conditions import condition_key
from genewire.data.prepared import Prepared
from genewire.errors import OptionError
from genewire.methods.sem.evidence import linked_genes
from genewire_backend.dependencies import ResultDep, ValuesDep

router = APIRouter(prefix="/{id}")


class LinkedGene(BaseModel):
    gene: int
    marker: str
    correlation: float


class GeneMarkers(BaseModel):
    markers: list[str]
    linked: list[LinkedGene]


class ByGenotype(BaseModel):
    """One entry for each sample."""

    dosages: list[float]
    values: list[float]
    conditions: list[str]


def _genotyped_row(data: Prepared, gene: str) -> int:
    if data.dosages is None:
        raise OptionError("This result used no genotypes.")
    return data.row_of(gene)


@router.get("/markers")
def get_markers(gene: str, result: ResultDep) -> GeneMarkers:
    """A gene's markers, and the genes whose markers are linked to them."""
    data = result.network.data
    row = _genotyped_row(data, gene)
    return GeneMarkers(
        markers=[data.markers[marker] for marker in data.eqtls[row]],
        linked=[
            LinkedGene(gene=other, marker=marker, correlation=correlation)
            for other, marker, correlation in linked_genes(data, row)
        ],
    )


@router.get("/by-genotype")
def get_by_genotype(gene: str, marker: str, network: ValuesDep) -> ByGenotype:
    """A gene's prepared values beside the genotypes at a marker."""
    data = network.data
    row = _genotyped_row(data, gene)
    if data.dosages is None or marker not in data.markers:
        raise OptionError(f'"{marker}" is not the marker of an analysed gene.')
    names = {condition_key(name): name for name in data.conditions}
    cells = data.samples.get("condition", [""] * data.values.shape[1])
    return ByGenotype(
        dosages=data.dosages[data.markers.index(marker)].round(4).tolist(),
        values=data.values[row].tolist(),
        conditions=[names.get(condition_key(cell), "") for cell in cells],
    )
