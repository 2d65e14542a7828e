import json
import sys
from typing import Annotated

import typer

from genewire.cli.arguments import MinConfidence, Result, pairs
from genewire.errors import OptionError

_PAIR = "GENE=VALUE"


def query(
    result: Result,
    gene: Annotated[
        str | None,
        typer.Option(
            help="Print this gene's parameters or, with --observe or --do, its distribution."
        ),
    ] = None,
    observe: Annotated[
        list[str] | None, typer.Option(metavar=_PAIR, help="What if this were seen?")
    ] = None,
    do: Annotated[
        list[str] | None,
        typer.Option("--do", metavar=_PAIR, help="What if an experiment forced this?"),
    ] = None,
    probability: Annotated[
        list[str] | None,
        typer.Option(metavar=_PAIR, help="Print the probability of these values together."),
    ] = None,
    min_confidence: MinConfidence = None,
) -> None:
    """Ask a fitted network for parameters, probabilities or "what if"."""
    from genewire.network.files import load

    observed, forced = pairs(observe, "--observe"), pairs(do, "--do")
    if bool(probability) == bool(gene or observed or forced):
        raise OptionError("Ask one question: --probability, or any of --gene, --observe and --do.")
    model = load(result).model(min_confidence)
    if probability:
        print(model.probability(pairs(probability, "--probability")).model_dump_json(indent=2))
    elif gene and (observed or forced):
        print(json.dumps(model.distribution(gene, observe=observed, set=forced), indent=2))
    else:
        table = model.parameters(gene) if gene else model.what_if(observe=observed, set=forced)
        table.to_csv(sys.stdout, sep="\t", index=False, float_format="%.6g", lineterminator="\n")
