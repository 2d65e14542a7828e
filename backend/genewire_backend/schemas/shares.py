from pydantic import BaseModel

from genewire_backend.schemas.view import View


class ShareIn(BaseModel):
    view: View | None = None
    with_values: bool = False


class ShareOut(BaseModel):
    id: str
    url: str
    with_values: bool
    created: float


class SharedOut(BaseModel):
    view: View
    credit: str | None
