"""Every setting with its help text, for `genewire settings` and the browser's form."""

from typing import Any, Literal

from pydantic import BaseModel

from genewire.data.prepare.options import PrepareOptions
from genewire.data.reading import ReadOptions
from genewire.methods import METHODS
from genewire.options import Options
from genewire.resample.plan import ResampleOptions

Kind = Literal["choice", "integer", "number", "text"]


class Setting(BaseModel):
    key: str
    title: str
    help: str
    kind: Kind
    choices: list[str]
    default: str
    """Empty where it depends on the data."""


class Group(BaseModel):
    key: str
    title: str
    purpose: str | None
    """For a method, whose name is `key`: what it is for."""
    settings: list[Setting]


def catalogue() -> list[Group]:
    groups: list[tuple[str, str, type[Options]]] = [
        ("read", "Reading", ReadOptions),
        ("prepare", "Preparation", PrepareOptions),
        *((method.name, method.title, method.options) for method in METHODS.values()),
        ("resample", "Confidence and chance", ResampleOptions),
    ]
    return [
        Group(
            key=key,
            title=title,
            purpose=METHODS[key].purpose if key in METHODS else None,
            settings=[
                _setting(*item) for item in options.model_json_schema()["properties"].items()
            ],
        )
        for key, title, options in groups
    ]


def _setting(key: str, schema: dict[str, Any]) -> Setting:
    shape = schema.get("anyOf", [schema])[0]
    choices = ["true", "false"] if shape.get("type") == "boolean" else shape.get("enum", [])
    kind: Any = (
        "choice" if choices else shape["type"] if shape["type"] in {"integer", "number"} else "text"
    )
    default = "" if schema["default"] in (None, []) else str(schema["default"])
    default = default.lower() if shape.get("type") == "boolean" else default
    return Setting(
        key=key,
        title=schema["title"],
        help=schema["description"],
        kind=kind,
        choices=choices,
        default=default,
    )
