import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from genewire.cli.arguments import MinConfidence, Result, pairs
from genewire.errors import OptionError

if TYPE_CHECKING:
    import pandas as pd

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
    knockout: Annotated[
        str | None,
        typer.Option(metavar="GENE[=LEVEL]", help="Simulate a series of an ode result without it."),
    ] = None,
    series: Annotated[str | None, typer.Option(help="The series for --knockout.")] = None,
    curve: Annotated[
        str | None, typer.Option(metavar="GENE", help="Print its measured and fitted time course.")
    ] = None,
    min_confidence: MinConfidence = None,
) -> None:
    """Ask a fitted network for parameters, probabilities, curves or "what if"."""
    from genewire.network.files import load

    observed, forced = pairs(observe, "--observe"), pairs(do, "--do")
    if sum(map(bool, (probability, knockout, curve, gene or observed or forced))) != 1:
        raise OptionError(
            "Ask one question: --probability, --knockout, --curve, or any of --gene, --observe "
            "and --do."
        )
    if curve:
        return _print(load(result).courses(min_confidence).curve(curve))
    if knockout:
        name, _, level = knockout.partition("=")
        system = load(result).system(min_confidence)
        return _print(system.knockout(name, level=level or None, series=series))
    model = load(result).model(min_confidence)
    if probability:
        print(model.probability(pairs(probability, "--probability")).model_dump_json(indent=2))
    elif gene and (observed or forced):
        print(json.dumps(model.distribution(gene, observe=observed, set=forced), indent=2))
    else:
        table = model.parameters(gene) if gene else model.what_if(observe=observed, set=forced)
        _print(table)
    return None


def _print(table: "pd.DataFrame") -> None:
    table.to_csv(sys.stdout, sep="\t", index=False, float_format="%.6g", lineterminator="\n")
