from fastapi import APIRouter, HTTPException

from genewire import __version__
from genewire.catalogue import catalogue
from genewire.data.limits import MAX_FILE_BYTES
from genewire.examples import EXAMPLES
from genewire_backend.access import is_loopback
from genewire_backend.dependencies import StoreDep
from genewire_backend.schemas.server import ServerOut

router = APIRouter()


@router.get("/health")
def health(store: StoreDep) -> dict[str, str]:
    """200 once a worker is ready to run jobs."""
    if not store.chunks.count_workers():
        raise HTTPException(503, "No worker is ready yet.")
    return {"status": "ok"}


@router.get("/server")
def describe_server(store: StoreDep) -> ServerOut:
    return ServerOut(
        version=__version__,
        local_only=is_loopback(store.settings.host) and not store.settings.allowed_hosts,
        max_upload_bytes=MAX_FILE_BYTES,
        settings=catalogue(),
        examples=EXAMPLES,
    )
