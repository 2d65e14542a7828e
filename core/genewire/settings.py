"""The server's settings. Each can be given in the environment, as GENEWIRE_ and its name."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode

from genewire.options import NameList
from genewire.threads import available_cores


class Settings(BaseSettings, env_prefix="GENEWIRE_", env_ignore_empty=True):
    data_dir: Path = Field(default_factory=lambda: Path.home() / ".genewire")
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    token: str | None = None
    allowed_hosts: Annotated[NameList, NoDecode] = []
    workers: int = Field(default_factory=available_cores, ge=1)
    lease_seconds: float = Field(15.0, gt=0)
    database_url: str | None = None
    broker_url: str | None = None

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()
