"""The `genewire` command. Commands import the library only when they run, to keep --help quick."""

import gc
import sys
from typing import Annotated

import typer

from genewire import __version__
from genewire.cli import (
    backup,
    infer,
    inspect,
    members,
    query,
    results,
    score,
    serve,
    settings,
    simulate,
    worker,
)
from genewire.errors import GenewireError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    serve.serve,
    infer.infer,
    inspect.inspect,
    settings.settings,
    query.query,
    score.score,
    results.export,
    results.enrich,
    results.repeat,
    simulate.simulate,
    worker.worker,
    backup.backup,
    backup.restore,
):
    app.command()(command)
app.add_typer(members.app, name="members")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"genewire {__version__}")
        raise typer.Exit


@app.callback()
def genewire(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Gene regulatory networks from expression data, with a confidence on every edge."""


def main() -> None:
    # Most of a short command is imports, which leave the collector nothing to find.
    gc.set_threshold(200_000)
    try:
        app(prog_name="genewire")
    except GenewireError as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        sys.exit(f"{error.filename or 'A file'} could not be used: {error.strerror or error}.")
    finally:
        gc.freeze()  # or the interpreter walks every library once more as it ends
