"""A finished run's files."""

import io
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from genewire.network.files import Export, rows_for, writer_for
from genewire.network.network import TableName
from genewire.network.presented import check_visible
from genewire_backend.dependencies import ResultDep, ValuesDep
from genewire_backend.schemas import Share01
from genewire_backend.schemas.results import ExportIn
from genewire_backend.schemas.view import View

router = APIRouter(prefix="/{id}", default_response_class=Response)
_MEDIA = {
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
Confidence = Annotated[Share01 | None, Query()]


def download(content: bytes, name: str) -> Response:
    media_type = _MEDIA.get(name.rpartition(".")[2], "application/octet-stream")
    return Response(
        content,
        media_type=media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _file(export: Export, name: str) -> Response:
    file = io.BytesIO()
    writer_for(name, export.table)(export, file)
    return download(file.getvalue(), name)


@router.get("/edges.tsv")
def download_edges(result: ResultDep, min_confidence: Confidence = None) -> Response:
    return download_edges_as("tsv", result, min_confidence)


@router.get("/edges.{format}")
def download_edges_as(
    format: Literal["tsv", "xlsx", "graphml", "sif", "cx2", "cyjs"],
    result: ResultDep,
    min_confidence: Confidence = None,
) -> Response:
    name = f"edges.{format}"
    rows = rows_for(result.network, name, "links", min_confidence)
    return _file(Export(result.network, "links", rows, min_confidence), name)


@router.get("/tables/{table}.{format}")
def download_table(
    table: TableName,
    format: Literal["tsv", "xlsx"],
    result: ResultDep,
    min_confidence: Confidence = None,
) -> Response:
    """A whole table. `min_confidence` is for `modules`."""
    check_visible(result.network, table, with_values=result.with_values)
    return _file(Export(result.network, table, None, min_confidence), f"{table}.{format}")


@router.get("/result.npz")
def download_result(network: ValuesDep) -> Response:
    """The whole result, for `genewire.load`."""
    return _file(Export(network), "result.npz")


@router.get("/network.html")
def download_page(
    result: ResultDep, min_confidence: Confidence = None, with_values: bool = False
) -> Response:
    """The explorer and the result in one file."""
    view = View(threshold=min_confidence)
    return export_view(ExportIn(format="html", view=view, with_values=with_values), result)


@router.post("/export")
def export_view(wish: ExportIn, result: ResultDep) -> Response:
    """Chosen rows with their positions, or an HTML file that opens on the view."""
    if wish.with_values and not result.with_values:
        raise HTTPException(403, "This link was shared without the expression values.")
    relation = wish.view.relation or "links"
    export = Export(
        result.network,
        relation,
        wish.rows,
        wish.view.threshold if relation == "links" else None,
        wish.view.model_dump(exclude_none=True),
        wish.with_values,
        wish.credit,
    )
    return _file(export, f"network.{wish.format}")
