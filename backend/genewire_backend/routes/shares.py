from fastapi import APIRouter, Request

from genewire.store import Store
from genewire.store.shares import Share
from genewire_backend.dependencies import StoreDep
from genewire_backend.hosts import link_base
from genewire_backend.schemas.shares import SharedOut, ShareIn, ShareOut
from genewire_backend.schemas.view import View

router = APIRouter()


def _out(share: Share, request: Request, store: Store) -> ShareOut:
    return ShareOut(**share.model_dump(), url=f"{link_base(request, store.settings)}/s/{share.id}")


@router.post("/jobs/{id}/shares")
def share_job(id: str, request: Request, store: StoreDep, wish: ShareIn | None = None) -> ShareOut:
    """Make a read-only link to a finished run."""
    store.jobs.network(id)
    wish = wish or ShareIn()
    view = (wish.view or View()).model_dump(exclude_none=True)
    share = store.shares.add(id, view, with_values=wish.with_values, seconds=wish.expires_in)
    return _out(share, request, store)


@router.get("/jobs/{id}/shares")
def list_shares_of_job(id: str, request: Request, store: StoreDep) -> list[ShareOut]:
    return [_out(share, request, store) for share in store.shares.all(id)]


@router.get("/shares")
def list_shares(request: Request, store: StoreDep) -> list[ShareOut]:
    """Every link of yours that still opens."""
    return [_out(share, request, store) for share in store.shares.all()]


@router.delete("/shares/{id}", status_code=204)
def revoke_share(id: str, store: StoreDep) -> None:
    store.shares.revoke(id)


@router.get("/shared/{id}")
def open_share(id: str, request: Request) -> SharedOut:
    store: Store = request.app.state.store
    share = store.shares.get(id, with_view=True)
    dataset = store.datasets.get(store.jobs.get(share.job).dataset)
    return SharedOut(view=View.model_validate(share.view), credit=dataset.credit)
