"""The server's settings. Each can be given in the environment, as GENEWIRE_ and its name."""

import re
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import BeforeValidator, ByteSize, Field, field_validator
from pydantic_settings import BaseSettings, NoDecode

from genewire.options import NameList
from genewire.threads import available_cores

_PUBLIC_URL = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[\w.~-]+)*", re.A | re.I)
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]


def _with_unit(given: object) -> object:
    """Nobody means 50 bytes by "50"."""
    if isinstance(given, str) and re.fullmatch(r"[1-9]\d{0,2}(\.\d*)?|0?\.\d+", given.strip()):
        raise ValueError("give it a unit, like 50GB")
    return given


Size = Annotated[ByteSize, BeforeValidator(_with_unit)]


class Settings(BaseSettings, env_prefix="GENEWIRE_", env_ignore_empty=True):
    data_dir: Path = Field(default_factory=lambda: Path.home() / ".genewire")
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    public_url: str | None = None
    token: str | None = None
    metrics_token: str | None = None
    allowed_hosts: Annotated[NameList, NoDecode] = []
    workers: int = Field(default_factory=available_cores, ge=0)
    worker_memory: Size | None = None
    lease_seconds: float = Field(15.0, gt=0)
    member_jobs: int = Field(25, ge=0)
    member_storage: Size = ByteSize(20 * 10**9)
    database_url: str | None = None
    broker_url: str | None = None
    log_level: LogLevel = "warning"

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()

    @field_validator("public_url")
    @classmethod
    def _plain_address(cls, url: str | None) -> str | None:
        if url and not _PUBLIC_URL.fullmatch(url := url.rstrip("/")):
            raise ValueError("write it like https://lab.example.org/genewire")
        return url

    @property
    def base_path(self) -> str:
        """The sub-path behind a reverse proxy, such as /genewire, or nothing."""
        return urlsplit(self.public_url or "").path
