"""A finished run. These routes stand under /api/jobs for the owner, and /api/shared for a link."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Form, Query, Response, UploadFile

from genewire.data.companions import read_pairs
from genewire.data.tables.source import spooled
from genewire.methods.bayes.parameters.model import Estimate
from genewire.methods.bayes.quantize import cut_points
from genewire.network.files import writer_for
from genewire.network.network import Network, Relation, TableName
from genewire.simulate.scoring import Accuracy, score_network
from genewire_backend.dependencies import ResultDep, ValuesDep, as_upload
from genewire_backend.presenting import as_network, as_table, shortened
from genewire_backend.schemas import Share01
from genewire_backend.schemas.results import (
    About,
    AssignmentIn,
    Change,
    Dominant,
    GeneModel,
    NetworkOut,
    Profile,
    Question,
)

if TYPE_CHECKING:
    from genewire.methods.bayes.parameters import Model

router = APIRouter(prefix="/{id}")
_MOST_EDGES = 100_000
_MEDIA = {
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
Confidence = Annotated[Share01 | None, Query()]


@lru_cache(2)
def _model(network: Network, min_confidence: float | None) -> "Model":
    return network.model(min_confidence)


def _download(content: bytes, name: str) -> Response:
    media_type = _MEDIA.get(name.rpartition(".")[2], "application/octet-stream")
    return Response(
        content,
        media_type=media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _file(network: Network, name: str, table: TableName = "links") -> Response:
    file = io.BytesIO()
    writer_for(name, table)(network, file, table)
    return _download(file.getvalue(), name)


@router.get("/network")
def get_network(result: ResultDep, relation: Relation = "links") -> NetworkOut:
    return as_network(result.network, relation, _MOST_EDGES)


@router.get("/about")
def describe_result(result: ResultDep) -> About:
    record, (genes, samples) = result.network.record, result.network.data.values.shape
    # Without the values, a link does not reveal the names of samples or of genes left out.
    findings = shortened(record.findings) if result.with_values else shortened(record.findings, 0)
    return About(
        **record.model_dump(exclude={"findings"}),
        genes=genes,
        samples=samples,
        findings=findings,
        with_values=result.with_values,
        offers=result.network.offers,
        meanings=dict(result.network.method.meanings),
    )


@router.get("/edges.tsv", response_class=Response)
def download_edges(result: ResultDep) -> Response:
    return _file(result.network, "edges.tsv")


@router.get("/edges.{format}", response_class=Response)
def download_edges_as(format: Literal["xlsx", "graphml"], result: ResultDep) -> Response:
    return _file(result.network, f"edges.{format}")


@router.get("/tables/{table}.{format}", response_class=Response)
def download_table(table: TableName, format: Literal["tsv", "xlsx"], result: ResultDep) -> Response:
    return _file(result.network, f"{table}.{format}", table)


@router.get("/result.npz", response_class=Response)
def download_result(network: ValuesDep) -> Response:
    """The whole result, for `genewire.load`."""
    return _file(network, "result.npz")


@router.get("/model.bif", response_class=Response)
def download_model(network: ValuesDep, min_confidence: Confidence = None) -> Response:
    return _download(_model(network, min_confidence).to_bif().encode(), "model.bif")


@router.get("/dominance")
def get_dominance(result: ResultDep) -> list[Dominant]:
    table = as_table(result.network.dominance)
    return [
        Dominant.model_validate(dict(zip(table.columns, row, strict=True))) for row in table.rows
    ]


@router.get("/profile")
def get_profile(gene: str, network: ValuesDep) -> Profile:
    """A gene's prepared values, and the points at which they were cut into levels."""
    data, options = network.data, network.record.options
    row, cuts = data.row_of(gene), []
    if options.get("quantize") not in {None, "none"}:
        cuts = cut_points(data.values, options["quantize"], options["levels"])[row].tolist()
    return Profile(samples=data.samples["sample"], values=data.values[row].tolist(), cuts=cuts)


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
def score(
    truth: UploadFile, result: ResultDep, min_confidence: Annotated[Share01 | None, Form()] = None
) -> Accuracy:
    """Precision, recall and AUPR against a known network. Nothing is stored."""
    upload = as_upload(truth)
    with spooled(upload.content) as path:
        return score_network(result.network, read_pairs(path, upload.name), min_confidence)
