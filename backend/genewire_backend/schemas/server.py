from pydantic import BaseModel

from genewire.catalogue import Group
from genewire.examples import Example


class ServerOut(BaseModel):
    version: str
    local_only: bool
    """Whether links to this server work on this machine alone."""
    max_upload_bytes: int
    settings: list[Group]
    examples: list[Example]
