import socket

from fastapi import APIRouter, Request

from genewire.store import Store
from genewire.store.shares import Share
from genewire_backend.access import is_loopback
from genewire_backend.dependencies import StoreDep
from genewire_backend.schemas.shares import SharedOut, ShareIn, ShareOut
from genewire_backend.schemas.view import View

router = APIRouter()


def _out(share: Share, request: Request, store: Store) -> ShareOut:
    base = request.base_url
    # On a server that others can reach, "localhost" would mean the collaborator's own machine.
    if is_loopback(base.hostname or "") and not is_loopback(store.settings.host):
        base = base.replace(hostname=socket.gethostname())
    return ShareOut(**share.model_dump(), url=f"{base}s/{share.id}")


@router.post("/jobs/{id}/shares")
def share_job(id: str, request: Request, store: StoreDep, wish: ShareIn | None = None) -> ShareOut:
    """Make a read-only link to a finished run."""
    store.jobs.network(id)
    wish = wish or ShareIn()
    view = (wish.view or View()).model_dump(exclude_none=True)
    return _out(store.shares.add(id, view, with_values=wish.with_values), request, store)


@router.get("/jobs/{id}/shares")
def list_shares(id: str, request: Request, store: StoreDep) -> list[ShareOut]:
    return [_out(share, request, store) for share in store.shares.of_job(store.jobs.get(id).id)]


@router.delete("/shares/{id}", status_code=204)
def revoke_share(id: str, store: StoreDep) -> None:
    store.shares.revoke(id)


@router.get("/shared/{id}")
def open_share(id: str, store: StoreDep) -> SharedOut:
    share = store.shares.get(id)
    dataset = store.datasets.get(store.jobs.get(share.job).dataset)
    return SharedOut(view=View.model_validate(share.view), credit=dataset.credit)
