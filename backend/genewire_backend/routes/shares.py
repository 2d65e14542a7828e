from fastapi import APIRouter, Request

from genewire.store.shares import Share
from genewire_backend.dependencies import StoreDep
from genewire_backend.schemas import SharedOut, ShareIn, ShareOut, View

router = APIRouter()


def _out(share: Share, request: Request) -> ShareOut:
    return ShareOut(**share.model_dump(), url=f"{request.base_url}s/{share.id}")


@router.post("/jobs/{id}/shares")
def share_job(id: str, request: Request, store: StoreDep, wish: ShareIn | None = None) -> ShareOut:
    """Make a read-only link to a finished run."""
    store.jobs.network(id)
    wish = wish or ShareIn()
    view = (wish.view or View()).model_dump(exclude_none=True)
    return _out(store.shares.add(id, view, with_values=wish.with_values), request)


@router.get("/jobs/{id}/shares")
def list_shares(id: str, request: Request, store: StoreDep) -> list[ShareOut]:
    return [_out(share, request) for share in store.shares.of_job(store.jobs.get(id).id)]


@router.delete("/shares/{id}", status_code=204)
def revoke_share(id: str, store: StoreDep) -> None:
    store.shares.revoke(id)


@router.get("/shared/{id}")
def open_share(id: str, store: StoreDep) -> SharedOut:
    share = store.shares.get(id)
    dataset = store.datasets.get(store.jobs.get(share.job).dataset)
    return SharedOut(view=View.model_validate(share.view), credit=dataset.credit)
