"""The server's members. All under /members is the owner's alone; see `access`."""

from fastapi import APIRouter, Request

from genewire.store import Store
from genewire.store.members import Member
from genewire.store.tables import OWNER
from genewire_backend.dependencies import StoreDep, VisitorDep
from genewire_backend.hosts import link_base
from genewire_backend.schemas.members import Invitation, Limits, MemberIn, MemberOut

router = APIRouter()


def _out(member: Member, store: Store) -> MemberOut:
    return MemberOut(
        **member.model_dump(include={"id", "name"}),
        **store.quotas.usage(member.id)._asdict(),
        is_owner=member.id == OWNER,
    )


def _invitation(member: Member, token: str, request: Request, store: Store) -> Invitation:
    url = f"{link_base(request, store.settings)}/login?token={token}"
    return Invitation(**_out(member, store).model_dump(), token=token, url=url)


@router.get("/me")
def describe_self(visitor: VisitorDep, store: StoreDep) -> MemberOut:
    assert visitor.member
    return _out(visitor.member, store)


@router.get("/members")
def list_members(store: StoreDep) -> list[MemberOut]:
    return [_out(member, store) for member in store.members.all()]


@router.post("/members")
def invite_member(wish: MemberIn, request: Request, store: StoreDep) -> Invitation:
    """Add a member. Their token is in this answer, and is not kept."""
    member, token = store.members.invite(wish.name, wish.max_jobs, wish.max_bytes)
    return _invitation(member, token, request, store)


@router.patch("/members/{id}")
def set_limits(id: str, limits: Limits, store: StoreDep) -> MemberOut:
    """A limit that is left out stays as it is; null is the server's default."""
    return _out(store.members.set_limits(id, **limits.model_dump(exclude_unset=True)), store)


@router.post("/members/{id}/token")
def renew_token(id: str, request: Request, store: StoreDep) -> Invitation:
    """Replace a member's token, which signs their browsers out."""
    return _invitation(store.members.get(id), store.members.renew(id), request, store)


@router.delete("/members/{id}", status_code=204)
def remove_member(id: str, request: Request, delete_data: bool = False) -> None:
    """Shut a member out and revoke their links. Their data passes to the owner, or is deleted."""
    request.app.state.store.remove_member(id, delete_data=delete_data)
