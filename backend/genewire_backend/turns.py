"""A link's holders may ask questions that take work, but not crowd the members out."""

import asyncio
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Receive, Scope, Send

_AT_ONCE = 4


class LinksTakeTurns:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._turns = app, WeakValueDictionary[str, asyncio.Semaphore]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (link := scope["state"]["visitor"].link):
            return await self._app(scope, receive, send)
        async with self._turns.setdefault(link.id, asyncio.Semaphore(_AT_ONCE)):
            return await self._app(scope, receive, send)
