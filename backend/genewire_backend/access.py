"""Who may ask for what. A path that is not named here needs a member's token."""

import hashlib
import hmac
import re
from typing import NamedTuple

from fastapi import HTTPException, Request

from genewire.store import Store
from genewire.store.members import THE_OWNER, Member, session_of
from genewire.store.shares import Share
from genewire.store.tables import ACTIVE

_PUBLIC = re.compile(r"/(|login|logout|links|members|(assets|datasets|runs|s)/[^/]+|api/health)")
_OWNERS = re.compile(r"/api/(members|metrics)(/.*)?", re.DOTALL)
_ITEM = re.compile(r"/api/(datasets|jobs|shares|shared)/([^/]+)")


class Visitor(NamedTuple):
    member: Member | None = None
    link: Share | None = None
    run: str | None = None
    """The ended run that the path is about."""


def matches(given: str, secret: str | None) -> bool:
    return bool(secret) and hmac.compare_digest(given.encode(), str(secret).encode())


def cookie_name(store: Store) -> str:
    """It depends on the server's token, since servers on different ports share one cookie jar."""
    token = (store.settings.token or "").encode()
    return f"genewire_{hmac.new(token, b'session', hashlib.sha512).hexdigest()[:8]}"


def member_with(session: str, store: Store) -> Member | None:
    if store.settings.token and matches(session, session_of(store.settings.token)):
        return THE_OWNER
    return store.members.with_session(session) if session else None


def is_public(path: str) -> bool:
    return bool(_PUBLIC.fullmatch(path))


def admit(request: Request, store: Store) -> Visitor:
    """Raises unless the visitor may ask for this path. Another member's things are not found."""
    path = request.scope["path"]
    item = _ITEM.match(path)
    kind, key = item.groups() if item else ("", "")
    if kind == "shared":
        link = store.shares.get(key)
        return Visitor(link=link, run=link.job)
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    if path == "/api/metrics" and matches(token, store.settings.metrics_token):
        return Visitor()
    member = member_with(token and session_of(token), store) or member_with(
        request.cookies.get(cookie_name(store), ""), store
    )
    if member is None:
        raise HTTPException(
            401,
            'Open your invitation or the link that "genewire serve" printed, or send its token as '
            '"Authorization: Bearer TOKEN".',
            {"WWW-Authenticate": "Bearer"},
        )
    if _OWNERS.fullmatch(path) and member is not THE_OWNER:
        raise HTTPException(403, "Only the server's owner may do this.")
    if kind == "jobs":
        ended = store.jobs.seen_by(member.id).get(key).state not in ACTIVE
        return Visitor(member, run=key if ended else None)
    if kind:
        (store.datasets if kind == "datasets" else store.shares).seen_by(member.id).get(key)
    return Visitor(member)
