"""What reading and preparation tell the user."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from genewire.errors import some

Level = Literal["note", "warning"]


class Finding(BaseModel, frozen=True):
    """One step that was taken, or one thing that was noticed, in plain words."""

    topic: str
    level: Level
    text: str
    names: list[str]
    """The genes, samples or columns that it concerns."""

    def __str__(self) -> str:
        return f"{self.text[:-1]}: {some(self.names, 8)}." if self.names else self.text


def note(topic: str, text: str, names: Iterable[object] = ()) -> Finding:
    return Finding(topic=topic, level="note", text=text, names=[str(name) for name in names])


def warning(topic: str, text: str, names: Iterable[object] = ()) -> Finding:
    return Finding(topic=topic, level="warning", text=text, names=[str(name) for name in names])
