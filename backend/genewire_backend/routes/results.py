"""A finished run. These routes stand under /api/jobs for the owner, and /api/shared for a link."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Form, Query, Response, UploadFile

from genewire.data.companions import read_pairs
from genewire.data.tables.source import spooled
from genewire.methods.bayes.parameters.model import Estimate
from genewire.network import presented
from genewire.network.enrichment import enrichment, read_gmt
from genewire.network.evidence import Evidence, evidence
from genewire.network.network import Network, Relation, TableName
from genewire.network.paragraph import Methods, methods_of
from genewire.network.presented import About, Modules, NetworkOut, Profile, Samples, Table, as_table
from genewire.simulate.scoring import Accuracy, score_network
from genewire_backend.dependencies import ResultDep, ValuesDep, as_upload
from genewire_backend.routes import exports
from genewire_backend.schemas import Share01
from genewire_backend.schemas.results import (
    AssignmentIn,
    Change,
    Dominant,
    Enriched,
    GeneModel,
    GenesIn,
    Question,
)

if TYPE_CHECKING:
    from genewire.methods.bayes.parameters import Model

router = APIRouter(prefix="/{id}")
_MOST_ENRICHED = 20_000
Confidence = Annotated[Share01 | None, Query()]
FormConfidence = Annotated[Share01 | None, Form()]


@lru_cache(2)
def _model(network: Network, min_confidence: float | None) -> "Model":
    return network.model(min_confidence)


@router.get("/network")
def get_network(result: ResultDep, relation: Relation = "links") -> NetworkOut:
    return presented.as_network(result.network, relation, presented.MOST_ROWS)


@router.get("/about")
def describe_result(result: ResultDep) -> About:
    return presented.as_about(result.network, with_values=result.with_values)


@router.get("/methods")
def get_methods(result: ResultDep, min_confidence: Confidence = None) -> Methods:
    """A paragraph for a paper, and the command that repeats the run."""
    return methods_of(result.network, min_confidence, with_values=result.with_values)


@router.get("/table")
def get_table(name: TableName, result: ResultDep) -> Table:
    presented.check_visible(result.network, name, with_values=result.with_values)
    return as_table(result.network.table(name).head(presented.MOST_ROWS))


@router.get("/modules")
def get_modules(result: ResultDep, min_confidence: Confidence = None) -> Modules:
    return presented.as_modules(result.network, min_confidence)


@router.post("/enrichment")
def test_enrichment(
    sets: UploadFile, result: ResultDep, min_confidence: FormConfidence = None
) -> list[Enriched]:
    """Each module against each set of a GMT file, which may be gzipped. Nothing is stored."""
    upload = as_upload(sets)
    with spooled(upload.content) as path:
        table = enrichment(result.network, read_gmt(path, upload.name), min_confidence)
    return [Enriched.model_validate(row) for row in table.head(_MOST_ENRICHED).to_dict("records")]


@router.post("/known")
def match_known_network(truth: UploadFile, result: ResultDep) -> list[tuple[int, int]]:
    """A known network's edges between analysed genes, as places in `genes`. Nothing is stored."""
    upload, rows = as_upload(truth), result.network.data.index.rows
    with spooled(upload.content) as path:
        pairs = read_pairs(path, upload.name)
    return sorted(
        {(a, b) for one, other in pairs for a in rows(one) for b in rows(other) if a != b}
    )


@router.get("/model.bif", response_class=Response)
def download_model(network: ValuesDep, min_confidence: Confidence = None) -> Response:
    return exports.download(_model(network, min_confidence).to_bif().encode(), "model.bif")


@router.get("/dominance")
def get_dominance(result: ResultDep) -> list[Dominant]:
    table = as_table(result.network.dominance)
    return [
        Dominant.model_validate(dict(zip(table.columns, row, strict=True))) for row in table.rows
    ]


@router.get("/samples")
def get_samples(network: ValuesDep) -> Samples:
    return presented.as_samples(network)


@router.get("/profile")
def get_profile(gene: str, network: ValuesDep) -> Profile:
    """A gene's prepared values, and the points at which they were cut into levels."""
    return presented.as_profile(network, [network.data.row_of(gene)])[0]


@router.post("/values")
def get_values(wish: GenesIn, network: ValuesDep) -> list[list[float]]:
    rows = [network.data.row_of(gene) for gene in wish.genes]
    return [row.tolist() for row in network.data.values[rows].round(4)]


@router.get("/evidence")
def get_evidence(row: int, network: ValuesDep, min_confidence: Confidence = None) -> Evidence:
    """Whether a row of the edge table survives its target's other parents."""
    return evidence(network, row, min_confidence)


@router.get("/parameters")
def get_parameters(gene: str, network: ValuesDep, min_confidence: Confidence = None) -> GeneModel:
    model = _model(network, min_confidence)
    return GeneModel(parameters=as_table(model.parameters(gene)), states=model.states(gene))


@router.post("/what-if")
def what_if(question: Question, network: ValuesDep) -> list[Change]:
    table = _model(network, question.min_confidence).what_if(
        observe=question.observe, set=question.set
    )
    return [Change.model_validate(row) for row in table.to_dict("records")]


@router.post("/distribution")
def get_distribution(gene: str, question: Question, network: ValuesDep) -> dict[str, float]:
    return _model(network, question.min_confidence).distribution(
        gene, observe=question.observe, set=question.set
    )


@router.post("/probability")
def get_probability(assignment: AssignmentIn, network: ValuesDep) -> Estimate:
    return _model(network, assignment.min_confidence).probability(assignment.values)


@router.post("/score")
def score(truth: UploadFile, result: ResultDep, min_confidence: FormConfidence = None) -> Accuracy:
    """Precision, recall and AUPR against a known network. Nothing is stored."""
    upload = as_upload(truth)
    with spooled(upload.content) as path:
        return score_network(result.network, read_pairs(path, upload.name), min_confidence)
