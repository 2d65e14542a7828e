import json
from pathlib import Path
from typing import Annotated

import typer

from genewire.cli.arguments import Matrix, Settings, check_outputs, pairs


def inspect(
    file: Matrix,
    matrix: Annotated[
        Path | None, typer.Option(help="Write the values as read, genes in rows, as TSV.")
    ] = None,
    settings: Settings = None,
) -> None:
    """Print what a file holds, as JSON."""
    from genewire.archive import whole_file
    from genewire.data.reading import ReadOptions, read
    from genewire.options import refuse_unknown

    options = pairs(settings, "--set")
    refuse_unknown(options, ReadOptions)
    check_outputs([matrix], [file])
    dataset = read(file, **ReadOptions.parse(options).model_dump())
    if matrix:
        with whole_file(matrix) as target:
            dataset.to_frame().to_csv(target, sep="\t", lineterminator="\n")
    print(json.dumps(dataset.summary(), indent=2))
