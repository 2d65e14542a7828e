"""The log and the metrics of requests. An address can hold a secret, so it is in neither."""

import logging
import time
from collections.abc import Iterator
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from genewire.store import Store
from genewire.store.jobs import State

log = logging.getLogger(__name__)
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}


class Observer:
    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        ProcessCollector(registry=registry)
        self._requests = Counter(
            "genewire_requests", "Requests", ["method", "route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "genewire_request_seconds", "Time until an answer begins", ["route"], registry=registry
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, answered = time.perf_counter(), False

        async def send_observed(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                self._note(scope, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_observed)
        except Exception:
            if scope["type"] == "http" and not answered:
                self._note(scope, 500, time.perf_counter() - began)
            raise

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "other"
        route = getattr(scope.get("route"), "name", "none")
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(route).observe(seconds)
        visitor = scope.get("state", {}).get("visitor")
        fields = {
            "method": method,
            "route": route,
            "status": status,
            "ms": round(1000 * seconds, 1),
            "member": visitor and visitor.member and visitor.member.id,
            "by_link": bool(visitor and visitor.link),
            "client": (scope.get("client") or [None])[0],
        }
        routine = method == "GET" and status < 400
        log.log(logging.DEBUG if routine else logging.INFO, "request", extra=fields)


class StoreCollector(Collector):
    """Read from the tables at each scrape, so it covers the workers on every machine."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        store = self._store
        jobs = GaugeMetricFamily("genewire_jobs", "Runs in each state", labels=["state"])
        counts = store.jobs.count_by_state()
        for state in get_args(State):
            jobs.add_metric([state], counts.get(state, 0))
        yield jobs
        for name, meaning, value in (
            ("workers", "Workers that are alive", store.workers.count()),
            ("backlog_seconds", "Estimated work left, on one core", store.jobs.backlog()),
            ("disk_free_bytes", "Room for the data directory", store.disk.free_bytes()),
            ("members", "Members besides the owner", len(store.members.all())),
        ):
            yield GaugeMetricFamily(f"genewire_{name}", meaning, value)
