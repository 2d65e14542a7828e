from pathlib import Path
from typing import Annotated

import typer

from genewire.cli.arguments import MinConfidence, Result, check_outputs


def score(
    result: Result,
    truth: Annotated[Path, typer.Option(help="The known network: a table of source and target.")],
    curve: Annotated[
        Path | None, typer.Option(help="Write the precision-recall curves, as TSV.")
    ] = None,
    min_confidence: MinConfidence = None,
) -> None:
    """Print precision, recall and AUPR against a known network, as JSON."""
    from genewire.network.files import load

    check_outputs([curve], [result, truth])
    accuracy = load(result).score(truth, min_confidence)
    rankings = {"links": accuracy.links, "edges": accuracy.edges}
    if curve:
        rows = [
            f"{name}\t{x}\t{y}\n" for name, ranking in rankings.items() for x, y in ranking.curve
        ]
        curve.write_text("".join(["ranking\trecall\tprecision\n", *rows]), encoding="utf-8")
    print(accuracy.model_dump_json(indent=2, exclude={name: {"curve"} for name in rankings}))
