from typing import Annotated

from pydantic import BaseModel, Field

from genewire_backend.schemas.view import View


class ShareIn(BaseModel, extra="forbid"):
    """Unknown fields are refused, or a mistyped expiry would give a link that never ends."""

    view: View | None = None
    with_values: bool = False
    expires_in: Annotated[float, Field(gt=0, le=10**10)] | None = None
    """Seconds. None is until the link is revoked."""


class ShareOut(BaseModel):
    id: str
    job: str
    url: str
    with_values: bool
    created: float
    expires: float | None


class SharedOut(BaseModel):
    view: View
    credit: str | None
