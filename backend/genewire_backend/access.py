"""Who may ask. The checks run before any of a request's body is read."""

import hashlib
import hmac
import ipaddress
import socket
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from genewire.data import limits
from genewire.settings import Settings

_MOST_JSON_BYTES = 10_000_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def matches(given: str, secret: str | None) -> bool:
    return bool(secret) and hmac.compare_digest(given.encode(), str(secret).encode())


def session_cookie(token: str) -> tuple[str, str]:
    """Its name depends on the token too, since servers on different ports share one cookie jar."""
    digest = hmac.new(token.encode(), b"session", hashlib.sha512).hexdigest()
    return f"genewire_{digest[:8]}", digest[-64:]


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings
        self.names = {name.lower() for name in (settings.host, *settings.allowed_hosts)}
        if not is_loopback(settings.host):
            self.names |= {socket.gethostname().lower(), socket.getfqdn().lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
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
            self._check_host_and_origin(request)
            self._check_token(request)
            _check_size(request, int(request.headers.get("content-length", 0)))
        except HTTPException as refusal:
            response = JSONResponse(
                {"detail": refusal.detail}, refusal.status_code, refusal.headers
            )
            return await response(scope, receive, send_with_headers)
        return await self.app(scope, receive_limited, send_with_headers)

    def _check_host_and_origin(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        if not self._is_own(host):
            raise HTTPException(
                400, "This server does not answer to that name. Add it to GENEWIRE_ALLOWED_HOSTS."
            )
        origin = request.headers.get("origin")
        if origin is not None and origin.lower().partition("://")[2] != host:
            raise HTTPException(403, "Requests from other sites are refused.")

    def _is_own(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name in self.names or is_loopback(name):
                return True
            # Another site can point its name at this machine, but cannot pass for a bare address.
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return not is_loopback(self.settings.host)

    def _check_token(self, request: Request) -> None:
        path, token = request.scope["path"], self.settings.token
        if not path.startswith("/api/") or path == "/api/health" or path.startswith("/api/shared/"):
            return
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and matches(given.strip(), token):
            return
        name, value = session_cookie(token or "")
        if not (token and matches(request.cookies.get(name, ""), value)):
            raise HTTPException(
                401,
                'Open the link that "genewire serve" printed, or send its token as '
                '"Authorization: Bearer TOKEN".',
                {"WWW-Authenticate": "Bearer"},
            )


def _check_size(request: Request, size: int) -> None:
    takes_files = request.scope["path"].startswith("/api/datasets") and request.headers.get(
        "content-type", ""
    ).startswith("multipart/")
    if takes_files and size > limits.MAX_FILE_BYTES:
        raise HTTPException(413, limits.too_large("The upload"))
    if not takes_files and size > _MOST_JSON_BYTES:
        raise HTTPException(
            413, f"The request is larger than the limit of {_MOST_JSON_BYTES / 1e6:g} MB."
        )
