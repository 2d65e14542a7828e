"""What a paper says of a run, and the command that repeats it."""

import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from pydantic import BaseModel

from genewire.data.prepare.options import PrepareOptions
from genewire.data.reading import ReadOptions
from genewire.errors import OptionError, count
from genewire.network.links import DECIDED
from genewire.network.network import Network
from genewire.network.presented import visible_findings
from genewire.options import Options

_LISTS = {"genes", "regulators"}
# A finding's later sentences may tell the user what to do, which has no place in a paper.
_ADVICE = re.compile(r"(?<=\.) (Add|Check|Choose|Give|If|Leave|Restore|Set|To|Use|Write) .*")


class Methods(BaseModel):
    paragraph: str
    references: list[str]
    command: str | None

    def __str__(self) -> str:
        parts = [self.paragraph, "\n".join(self.references), self.command]
        return "\n\n".join(filter(None, parts)) + "\n"


def methods_of(
    network: Network, min_confidence: float | None = None, *, with_values: bool = True
) -> Methods:
    """Without the values, a command that names samples is left out."""
    private = not with_values and network.record.preparation.get("where")
    return Methods(
        paragraph=" ".join(_sentences(network, min_confidence, with_values)),
        references=list(network.method.citations),
        command=None if private else command(network),
    )


def _sentences(network: Network, min_confidence: float | None, with_values: bool) -> Iterator[str]:
    record, method, (genes, samples) = network.record, network.method, network.data.values.shape
    plan = record.plan
    yield (
        f"Expression data ({record.dataset}) were analysed with genewire {record.version}; "
        f"{count(genes, 'gene')} and {count(samples, 'sample')} entered the analysis."
    )
    findings = visible_findings(network, with_values=with_values)
    if steps := [_ADVICE.sub("", finding.text).rstrip(".:") for finding in findings]:
        numbered = " ".join(f"({number}) {step}." for number, step in enumerate(steps, 1))
        yield f"The program reported these steps and observations: {numbered}"
    settings = "; ".join(
        f"{key} = {_written(method.options, key, value)}"
        for key, value in record.options.items()
        if value not in (None, [])
    )
    cited = "; ".join(
        citation.partition("),")[0].replace(" (", " ") for citation in method.citations
    )
    yield (
        f"The network was inferred with {method.description}{f' ({cited})' if cited else ''}, "
        f"using the method {record.method}{f' ({settings})' if settings else ''} and the random "
        f"seed {plan.seed}."
    )
    yield from method.remarks(network)
    shown = network.shown(min_confidence)
    if not plan.resamples:
        yield f"One fit to the whole data gave {count(len(shown), 'link')}, with no confidence."
        return
    meaning = method.meanings.get("confidence", "The share of resamples that hold it.")
    yield f"A link's confidence is {meaning[0].lower()}{meaning[1:]}"
    yield f"The run had {count(plan.resamples, 'resample')}."
    if plan.shuffles:
        yield (
            "Chance was measured by repeating the analysis on "
            f"{count(plan.shuffles, 'shuffled version')} of the data."
        )
    least = network.threshold if min_confidence is None else min_confidence
    if least is None:
        yield network.verdict()
        return
    chance = shown["chance"].dropna()
    expected = ""
    if len(chance):
        number = chance.iloc[-1] * len(chance)
        amount = "fewer than 1 is" if number < 0.5 else f"about {number:,.0f} would be"
        expected = f", of which {amount} expected by chance"
    yield f"A confidence of at least {least:.3g} kept {count(len(shown), 'link')}{expected}."
    yield f"Arrows mark links for which at least {DECIDED:.0%} of the evidence points one way."


def command(network: Network) -> str:
    """With the same files and version, this writes the same edge table."""
    record = network.record
    # A data set may have a title in place of its file's name.
    named = PurePath(record.dataset).suffix[1:].isalnum()
    matrix = record.dataset if named else "expression.tsv"
    words = ["genewire", "infer", f"./{matrix}" if matrix.startswith("-") else matrix]
    for kind in record.companions:
        words += [f"--{kind}", f"{kind}.{'txt' if kind in _LISTS else 'tsv'}"]
    words += ["--method", record.method, "--resamples", str(record.plan.resamples)]
    words += ["--seed", str(record.plan.seed), "--set", f"shuffles={record.plan.shuffles}"]
    implied = network.method.preparation(network.method.options.parse(record.options))
    groups: list[tuple[type[Options], Mapping[str, Any]]] = [
        (network.method.options, record.options),
        (PrepareOptions, {k: v for k, v in record.preparation.items() if k not in implied}),
        (ReadOptions, record.preparation),
    ]
    for group, values in groups:
        for key, default in group.parse({}).model_dump(mode="json").items():
            if values.get(key) not in (None, default):
                words += ["--set", f"{key}={_written(group, key, values[key])}"]
    return shlex.join([*words, "--out", "edges.tsv"])


def _written(group: type[Options], key: str, value: Any) -> str:
    """A setting as `--set` takes it."""
    if not isinstance(value, list):
        return str(value).lower() if isinstance(value, bool) else str(value)
    if not value or not isinstance(value[0], list):
        return ",".join(map(str, value))
    edges = ",".join("->".join(map(str, part)) for part in value)
    with suppress(OptionError):
        if group.parse({key: edges}).model_dump(mode="json")[key] == value:
            return edges
    return ";".join(",".join(map(str, part)) for part in value)
