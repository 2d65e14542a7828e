"""Putting the application together."""

import logging
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from genewire import __version__
from genewire.errors import GenewireError, LimitError, NotFoundError, StateError
from genewire.settings import Settings
from genewire.store import Store
from genewire_backend.access import Guard
from genewire_backend.routes import datasets, jobs, pages, planning, result_routers, server, shares
from genewire_backend.schemas import Problem

log = logging.getLogger(__name__)
_STATUS: dict[type, int] = {NotFoundError: 404, StateError: 409, LimitError: 413}
_SWEEP_SECONDS = 1.0


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.store, stopping = Store(settings), threading.Event()
        threading.Thread(target=_sweep, args=(app.state.store, stopping), daemon=True).start()
        yield
        stopping.set()

    app = FastAPI(
        title="genewire",
        version=__version__,
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # its page would load scripts from another host
        redoc_url=None,
        telemetry={"auto_configure": False},  # addresses hold secrets, and go nowhere
        responses={"4XX": {"model": Problem}},
    )
    app.add_middleware(Guard, settings=settings)
    app.add_exception_handler(GenewireError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_exception_handler(OSError, _report_disk)
    for router in (server.router, datasets.router, planning.router, jobs.router, shares.router):
        app.include_router(router, prefix="/api")
    for router in result_routers():
        for prefix in ("/api/jobs", "/api/shared"):
            app.include_router(router, prefix=prefix)
    app.include_router(pages.router)
    return app


def _refuse(request: Request, error: Exception) -> JSONResponse:
    message = str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        message = f"{'.'.join(map(str, first['loc']))}: {first['msg']}."
    return JSONResponse({"detail": message}, _STATUS.get(type(error), 422))


def _report_disk(request: Request, error: Exception) -> JSONResponse:
    log.error("A file could not be read or written", exc_info=error)
    cause = getattr(error, "strerror", None) or "see the server's log"
    return JSONResponse({"detail": f"The server could not read or write its files: {cause}."}, 500)


def _sweep(store: Store, stopping: threading.Event) -> None:
    while not stopping.wait(_SWEEP_SECONDS):
        try:
            for job_id in store.chunks.recover():
                store.results.drop_work(job_id)
            store.queue.prune()
        except Exception:
            log.exception("Checking on the workers failed")
