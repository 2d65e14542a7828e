"""Arguments that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from genewire.errors import OptionError

Matrix = Annotated[Path, typer.Argument(metavar="FILE", help="The expression matrix.")]
Result = Annotated[Path, typer.Argument(help="A result that infer saved as .npz.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A setting; see `genewire settings`."),
]
DataDir = Annotated[
    Path | None, typer.Option(help="Where data sets and runs are kept.  [default: ~/.genewire]")
]
MinConfidence = Annotated[
    float | None,
    typer.Option(help="Use the links from this confidence on.  [default: those shown by default]"),
]


def pairs(items: list[str] | None, flag: str) -> dict[str, str]:
    for item in items or []:
        if "=" not in item:
            raise OptionError(f"{flag} {item} has no value. Write it as NAME=VALUE.")
    return {
        key.strip(): value.strip()
        for key, _, value in (item.partition("=") for item in items or [])
    }


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work, a file that could not be written or would replace an input."""
    read = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in read:
            raise OptionError(f"{path} is an input, and would be overwritten. Choose another name.")
        if path.is_dir():
            raise OptionError(f"{path} is a folder. Name a file in it.")
        if not path.parent.is_dir():
            raise OptionError(f"There is no folder {path.parent}. Create it, or choose another.")
