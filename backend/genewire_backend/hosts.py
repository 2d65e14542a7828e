"""The names by which this server is reached."""

import ipaddress
import socket
from urllib.parse import urlsplit

from fastapi import HTTPException, Request

from genewire.settings import Settings


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_local_only(settings: Settings) -> bool:
    if settings.public_url:
        return is_loopback(urlsplit(settings.public_url).hostname or "")
    return is_loopback(settings.host) and not settings.allowed_hosts


def link_base(request: Request, settings: Settings) -> str:
    """The start of a link for someone else, with no slash at its end."""
    if settings.public_url:
        return settings.public_url
    base = request.base_url
    # On a server that others can reach, these would mean the collaborator's own machine.
    here = is_loopback(base.hostname or "") or base.hostname in {"0.0.0.0", "::"}
    if here and not is_loopback(settings.host):
        base = base.replace(hostname=socket.gethostname())
    return str(base).rstrip("/")


class Hosts:
    def __init__(self, settings: Settings) -> None:
        self._open = not is_loopback(settings.host)
        self._names = {name.lower() for name in (settings.host, *settings.allowed_hosts)}
        self._public_origin = None
        if self._open:
            self._names |= {socket.gethostname().lower(), socket.getfqdn().lower()}
        if settings.public_url:
            public = urlsplit(settings.public_url.lower())
            self._names.add(public.hostname or "")
            usual_port = ":443" if public.scheme == "https" else ":80"
            self._public_origin = f"{public.scheme}://{public.netloc.removesuffix(usual_port)}"

    def check(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        if not self._is_own(host):
            raise HTTPException(
                400, "This server does not answer to that name. Add it to GENEWIRE_ALLOWED_HOSTS."
            )
        origin = request.headers.get("origin", f"://{host}").lower()
        if origin != self._public_origin and origin.partition("://")[2] != host:
            raise HTTPException(
                403,
                "Requests from other sites are refused. Behind a proxy, set GENEWIRE_PUBLIC_URL.",
            )

    def _is_own(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            name, _ = parts.hostname or "", parts.port
            if parts.netloc != host or "@" in host:
                return False
            if name in self._names or is_loopback(name):
                return True
            # Another site can point its name at this machine, but cannot pass for a bare address.
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return self._open
