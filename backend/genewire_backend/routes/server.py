from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from genewire import __version__
from genewire.catalogue import catalogue
from genewire.data.limits import MAX_FILE_BYTES
from genewire.examples import EXAMPLES
from genewire_backend.dependencies import StoreDep
from genewire_backend.hosts import is_local_only
from genewire_backend.schemas.server import ServerOut

router = APIRouter()


@router.get("/health")
def health(store: StoreDep) -> dict[str, str]:
    """200 once a worker is ready to run jobs."""
    if not store.workers.count():
        raise HTTPException(503, "No worker is ready yet.")
    return {"status": "ok"}


@router.get("/metrics", response_class=Response)
def metrics(request: Request) -> Response:
    """For Prometheus. Needs the owner's token, or GENEWIRE_METRICS_TOKEN."""
    return Response(generate_latest(request.app.state.metrics), media_type=CONTENT_TYPE_LATEST)


@router.get("/server")
def describe_server(store: StoreDep) -> ServerOut:
    return ServerOut(
        version=__version__,
        local_only=is_local_only(store.settings),
        max_upload_bytes=MAX_FILE_BYTES,
        settings=catalogue(),
        examples=EXAMPLES,
    )
