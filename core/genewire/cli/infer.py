import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from genewire.cli.arguments import Matrix, Settings, check_outputs, pairs

if TYPE_CHECKING:
    from genewire.analysis import Analysis
    from genewire.network.network import Network, TableName


def infer(
    file: Matrix,
    out: Annotated[
        list[Path],
        typer.Option(
            help="Where to write: .tsv or .xlsx (the edge table), .graphml, .sif, .cx2, .cyjs, "
            ".bif, .html (the interactive result), .txt (a methods paragraph) or .npz (the whole "
            "result). May be repeated."
        ),
    ],
    method: Annotated[
        str, typer.Option(help="auto, or a method that `genewire settings` lists.")
    ] = "auto",
    samples: Annotated[
        Path | None,
        typer.Option(help="A sample sheet. Samples that it does not name are left out."),
    ] = None,
    annotation: Annotated[
        Path | None, typer.Option(help="A table from identifiers to gene symbols or positions.")
    ] = None,
    genes: Annotated[
        Path | None, typer.Option(help="The genes to analyse, one on each line.")
    ] = None,
    regulators: Annotated[Path | None, typer.Option(help="The genes that may be sources.")] = None,
    genotypes: Annotated[
        Path | None, typer.Option(help="Genotypes or perturbations: markers in rows, or a VCF.")
    ] = None,
    eqtl: Annotated[
        Path | None, typer.Option(help="Pairs of a marker and the gene that it acts on.")
    ] = None,
    markers: Annotated[
        Path | None, typer.Option(help="The markers' positions, to find eQTLs without --eqtl.")
    ] = None,
    resamples: Annotated[
        int | None, typer.Option(help="Bootstrap resamples; 0 is one fit.  [default: by method]")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same table.  [default: 0]")
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Cores to use.  [default: all]")] = None,
    settings: Settings = None,
    markov: Annotated[Path | None, typer.Option(help="Also write the Markov relations.")] = None,
    order: Annotated[Path | None, typer.Option(help="Also write the order relations.")] = None,
    dominance: Annotated[Path | None, typer.Option(help="Also write the dominant genes.")] = None,
    table: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=OUT", help="Also write a table that the method offers."),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(help="Also write every setting and finding, with full lists, as JSON."),
    ] = None,
) -> None:
    """Infer a network and write its edge table."""
    from genewire.analysis import check_options, plan_analysis
    from genewire.data.reading import ReadOptions, read
    from genewire.network.files import check_offered, writer_for

    companions: dict[str, Any] = {
        "samples": samples,
        "annotation": annotation,
        "genes": genes,
        "regulators": regulators,
        "genotypes": genotypes,
        "eqtl": eqtl,
        "markers": markers,
    }
    options: dict[str, Any] = pairs(settings, "--set")
    options |= {
        key: value for key, value in (("resamples", resamples), ("seed", seed)) if value is not None
    }
    check_options(method, options)
    features: dict[TableName, Path | None] = {
        "markov": markov,
        "order": order,
        "dominance": dominance,
        **{name: Path(path) for name, path in pairs(table, "--table").items()},
    }
    outputs: list[tuple[Path, TableName]] = [(path, "links") for path in out]
    outputs += [(path, name) for name, path in features.items() if path]
    check_outputs([report, *dict(outputs)], [file, *companions.values()])
    for path, name in outputs:
        writer_for(path.name, name)

    reading = ReadOptions.parse(options).model_dump()
    dataset = read(file, **companions, **reading)
    analysis = plan_analysis(dataset, method, options)
    for path, name in outputs:
        check_offered(analysis.data, analysis.record, path.name, name)
    _say(
        f"Read {dataset.name} ({dataset.format}): {len(dataset.genes):,} genes x "
        f"{len(dataset.samples):,} samples."
    )
    for finding in analysis.record.findings:
        _say(f"{'Warning: ' if finding.level == 'warning' else ''}{finding}")
    network = _run(analysis, jobs)
    for path, name in outputs:
        network.save(path, name)
    if report:
        report.write_text(network.record.model_dump_json(indent=2), encoding="utf-8")
    _say(network.verdict())
    _say(f"Wrote {', '.join(map(str, dict(outputs)))}.")


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _run(analysis: "Analysis", jobs: int | None) -> "Network":
    from rich import progress
    from rich.console import Console

    from genewire.compiled import on_first_compilation

    record, (genes, samples) = analysis.record, analysis.data.values.shape
    shown = ", ".join(
        f"{key}={value}" for key, value in record.options.items() if value not in (None, [])
    )
    _say(
        f"Method {record.method} on {genes:,} genes x {samples:,} samples ({shown}). "
        f"{record.reason}"
    )
    on_first_compilation(lambda: _say("Compiling. This happens once, and takes about 20 s."))
    columns = (
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
    )
    plan = record.plan
    with progress.Progress(*columns, console=Console(stderr=True)) as bars:
        real = bars.add_task("Resamples", total=plan.real_fits)
        shuffled = bars.add_task(
            "Shuffled data", total=plan.fits - plan.real_fits, visible=plan.shuffles > 0
        )

        def advance(real_done: int, shuffled_done: int) -> None:
            bars.update(real, completed=real_done)
            bars.update(shuffled, completed=shuffled_done)

        return analysis.run(jobs, advance)
