"""Commands that start from a saved result."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from genewire.cli.arguments import MinConfidence, Result, check_outputs
from genewire.errors import OptionError

Outputs = Annotated[
    list[Path],
    typer.Option(
        help="Where to write: .tsv, .xlsx, .graphml, .sif, .cx2, .cyjs, .bif, .html (the "
        "explorer) or .txt (a methods paragraph). May be repeated."
    ),
]


def export(
    result: Result,
    out: Outputs,
    table: Annotated[str, typer.Option(help="links, modules, or the method's own.")] = "links",
    min_confidence: Annotated[
        float | None, typer.Option(help="Only the links from this confidence on.")
    ] = None,
    with_values: Annotated[
        bool, typer.Option("--with-values", help="Put the expression values into an HTML file.")
    ] = False,
) -> None:
    """Write a saved result in other formats."""
    from genewire.network.files import load, save

    check_outputs(out, [result])
    network = load(result)
    for path in out:
        save(network, path, table, min_confidence, with_values=with_values)


def enrich(
    result: Result,
    sets: Annotated[Path, typer.Option(help="Gene sets, as a GMT file.")],
    out: Annotated[Path, typer.Option(help="Where to write: .tsv or .xlsx.")],
    min_confidence: MinConfidence = None,
) -> None:
    """Test each module against gene sets, with the analysed genes as background."""
    from genewire.archive import whole_file
    from genewire.network.enrichment import enrichment
    from genewire.network.files import load, writer_for
    from genewire.network.sheets import write_sheet

    check_outputs([out], [result, sets])
    writer_for(out.name, "enrichment")
    table = enrichment(load(result), sets, min_confidence)
    with whole_file(out) as file:
        if out.suffix.lower() == ".xlsx":
            write_sheet(table, "enrichment", file)
        else:
            table.to_csv(file, sep="\t", index=False, lineterminator="\n")


def repeat(result: Result, out: Outputs) -> None:
    """Run a saved result's analysis again, from the prepared values that it holds."""
    from genewire.analysis import Analysis
    from genewire.network.files import check_offered, load

    check_outputs(out, [result])
    saved = load(result)
    for path in out:
        check_offered(saved.data, saved.record, path.name, "links")
    network = Analysis(saved.data, saved.record).run()
    for path in out:
        network.save(path)
    if not network.links.equals(saved.links):
        raise OptionError(
            f"The edge table differs from the saved one, which genewire {saved.record.version} "
            "made. Install that version to repeat it exactly."
        )
    print("The edge table is the same as the saved one.", file=sys.stderr)
