"""A small cache for things that are slow to make."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Keeps the last few values. Threads that want the same one wait for a single making."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._slots: dict[Hashable, tuple[threading.Lock, list[Value]]] = {}

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            making, made = self._slots[key] = self._slots.pop(key, (threading.Lock(), []))
            if len(self._slots) > self._most:
                del self._slots[next(iter(self._slots))]
        with making:
            if not made:
                made.append(make())
            return made[0]
