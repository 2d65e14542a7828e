"""The checks that every request passes before any of its body is read."""

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from genewire.data import limits
from genewire.settings import Settings
from genewire_backend.access import Visitor, admit, is_public
from genewire_backend.hosts import Hosts
from genewire_backend.refusals import EXPECTED, refusal

_MOST_JSON_BYTES = 10_000_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._hosts, self._base_path = app, Hosts(settings), settings.base_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        # Some proxies pass the sub-path on, and some take it off.
        if f"{scope['path']}/".startswith(f"{self._base_path}/"):
            scope["path"] = scope["path"].removeprefix(self._base_path) or "/"
        request, received = Request(scope), 0

        async def receive_limited() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            _check_size(request, received)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        try:
            self._hosts.check(request)
            request.state.visitor = Visitor()
            if not is_public(scope["path"]):
                store = request.app.state.store
                request.state.visitor = await run_in_threadpool(admit, request, store)
            _check_size(request, int(request.headers.get("content-length", 0)))
        except EXPECTED as error:
            return await refusal(error)(scope, receive, send_with_headers)
        return await self._app(scope, receive_limited, send_with_headers)


def _check_size(request: Request, size: int) -> None:
    takes_files = request.headers.get("content-type", "").startswith("multipart/")
    if takes_files and request.scope["path"].startswith("/api/datasets"):
        if size > limits.MAX_FILE_BYTES:
            raise HTTPException(413, limits.too_large("The upload"))
    elif size > (most := limits.MAX_KNOWN_NETWORK_BYTES if takes_files else _MOST_JSON_BYTES):
        raise HTTPException(413, f"The request is larger than the limit of {most / 1e6:g} MB.")
