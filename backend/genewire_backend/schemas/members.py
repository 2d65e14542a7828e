from typing import Annotated

from pydantic import BaseModel, Field


class Limits(BaseModel, extra="forbid"):
    max_jobs: Annotated[int, Field(ge=0, le=10**6)] | None = None
    max_bytes: Annotated[int, Field(ge=0, le=2**53)] | None = None


class MemberIn(Limits):
    name: str


class MemberOut(BaseModel):
    id: str
    name: str
    is_owner: bool
    active_jobs: int
    stored_bytes: int
    max_jobs: int | None
    max_bytes: int | None
    """The limits that apply. The owner has none."""


class Invitation(MemberOut):
    token: str
    url: str
