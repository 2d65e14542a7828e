"""Keeping the answers about finished runs, which never change, for their next viewers.

This stands behind the guard, so a link is checked anew at every request.
"""

import asyncio
import re
from collections.abc import Hashable
from typing import Any
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_MOST_BYTES = 128 * 10**6
_ENTRY_BYTES = 2000
_PART = re.compile(r"/api/\w+/[^/]+/(.+)")


class KeptAnswers:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._bytes = app, 0
        self._kept: dict[Hashable, tuple[Any, list[Message]]] = {}
        self._making = WeakValueDictionary[Hashable, asyncio.Lock]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        part = scope.get("method") == "GET" and _PART.fullmatch(scope["path"])
        if not part or not (visitor := scope["state"]["visitor"]).run:
            await self._app(scope, receive, send)
            return
        rights = visitor.link and visitor.link.with_values
        key = (visitor.run, rights, part[1], scope["query_string"])
        async with self._making.setdefault(key, asyncio.Lock()):
            if key in self._kept:
                scope["route"], answer = self._kept[key] = self._kept.pop(key)
            else:
                answer = await self._make(scope, receive)
                if scope["state"].get("of_result"):
                    self._keep(key, scope.get("route"), answer)
        for message in answer:
            await send({**message, "headers": list(message.get("headers", []))})

    async def _make(self, scope: Scope, receive: Receive) -> list[Message]:
        answer: list[Message] = []

        async def collect(message: Message) -> None:
            answer.append(message)

        await self._app(scope, receive, collect)
        return answer

    def _keep(self, key: Hashable, route: Any, answer: list[Message]) -> None:
        if answer[0]["status"] == 200 and _size(answer) < _MOST_BYTES / 4:
            self._kept[key] = route, answer
            self._bytes += _size(answer)
        while self._bytes > _MOST_BYTES:
            self._bytes -= _size(self._kept.pop(next(iter(self._kept)))[1])


def _size(answer: list[Message]) -> int:
    return _ENTRY_BYTES + sum(len(message.get("body", b"")) for message in answer)
