from pathlib import PureWindowsPath
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Request, UploadFile

from genewire.network.network import Network
from genewire.store import Store
from genewire.store.companions import Upload
from genewire.store.scope import NOBODY
from genewire_backend.access import Visitor
from genewire_backend.progress import Progress


async def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


VisitorDep = Annotated[Visitor, Depends(_visitor)]


async def _store(request: Request) -> Store:
    """It holds the asking member's things, and none for anyone else."""
    store: Store = request.app.state.store
    member = request.state.visitor.member
    return store.seen_by(member.id if member else NOBODY)


async def _progress(request: Request) -> Progress:
    progress: Progress = request.app.state.progress
    return progress


ProgressDep = Annotated[Progress, Depends(_progress)]
StoreDep = Annotated[Store, Depends(_store)]


class Result(NamedTuple):
    """A finished run, as its owner or the holder of a link may see it."""

    network: Network
    with_values: bool


def _result(id: str, request: Request, store: StoreDep) -> Result:
    request.state.of_result = True  # lets the answer to a GET be kept
    if link := request.state.visitor.link:
        return Result(request.app.state.store.jobs.network(link.job), link.with_values)
    return Result(store.jobs.network(id), with_values=True)


ResultDep = Annotated[Result, Depends(_result)]


async def _network_with_values(result: ResultDep) -> Network:
    if not result.with_values:
        raise HTTPException(403, "This link was shared without the expression values.")
    return result.network


ValuesDep = Annotated[Network, Depends(_network_with_values)]


def as_upload(file: UploadFile) -> Upload:
    """The name is only ever shown; it is never part of a path."""
    name = "".join(filter(str.isprintable, PureWindowsPath(file.filename or "").name))
    return Upload(name[-200:] or "upload", file.file)
