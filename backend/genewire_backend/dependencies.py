from pathlib import PureWindowsPath
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Request, UploadFile

from genewire.network.network import Network
from genewire.store import Store
from genewire.store.companions import Upload


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


StoreDep = Annotated[Store, Depends(_store)]


class Result(NamedTuple):
    """A finished run, as its owner or the holder of a link may see it."""

    network: Network
    with_values: bool


def _result(id: str, request: Request, store: StoreDep) -> Result:
    if not request.scope["path"].startswith("/api/shared/"):
        return Result(store.jobs.network(id), with_values=True)
    share = store.shares.get(id)
    return Result(store.jobs.network(share.job), share.with_values)


ResultDep = Annotated[Result, Depends(_result)]


def _network_with_values(result: ResultDep) -> Network:
    if not result.with_values:
        raise HTTPException(403, "This link was shared without the expression values.")
    return result.network


ValuesDep = Annotated[Network, Depends(_network_with_values)]


def as_upload(file: UploadFile) -> Upload:
    """The name is only ever shown; it is never part of a path."""
    return Upload(PureWindowsPath(file.filename or "").name[:200] or "upload", file.file)
