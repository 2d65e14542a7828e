"""Putting the application together."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from prometheus_client import CollectorRegistry

from genewire import __version__
from genewire.settings import Settings
from genewire.store import Store
from genewire.store.upkeep import keep_up
from genewire_backend.answers import KeptAnswers
from genewire_backend.guard import Guard
from genewire_backend.observing import Observer, StoreCollector
from genewire_backend.progress import Progress
from genewire_backend.refusals import EXPECTED, refusal
from genewire_backend.routes import (
    datasets,
    jobs,
    members,
    pages,
    planning,
    result_routers,
    server,
    shares,
)
from genewire_backend.schemas import Problem
from genewire_backend.turns import LinksTakeTurns


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    store, stopping = Store(app.state.settings), threading.Event()
    _ = store.jobs  # made once, before threads could each make their own
    app.state.store, app.state.progress = store, Progress(store)
    app.state.metrics.register(StoreCollector(store))
    threading.Thread(target=keep_up, args=(store, stopping), daemon=True).start()
    yield
    stopping.set()


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="genewire",
        version=__version__,
        lifespan=_lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # its page would load scripts from another host
        redoc_url=None,
        telemetry={"auto_configure": False},  # addresses hold secrets, and go nowhere
        responses={"4XX": {"model": Problem}},
    )
    app.state.settings, app.state.metrics = settings, CollectorRegistry()
    # A request meets the last of these first.
    app.add_middleware(LinksTakeTurns)
    app.add_middleware(KeptAnswers)
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(Observer, registry=app.state.metrics)
    for kind in EXPECTED:
        app.add_exception_handler(kind, lambda request, error: refusal(error))
    for routes in (server, members, datasets, planning, jobs, shares):
        app.include_router(routes.router, prefix="/api")
    for router in result_routers():
        for prefix in ("/api/jobs", "/api/shared"):
            app.include_router(router, prefix=prefix)
    app.include_router(pages.router)
    return app
