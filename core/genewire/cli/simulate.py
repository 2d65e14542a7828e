import sys
from pathlib import Path
from typing import Annotated

import typer


def simulate(
    out: Annotated[
        Path, typer.Option(help="A folder for expression.tsv, samples.tsv and truth.tsv.")
    ],
    model: Annotated[str, typer.Option(help="gaussian or discrete.")] = "gaussian",
    genes: int = 100,
    samples: int = 100,
    edges_per_gene: float = 1.5,
    knockouts: Annotated[
        int, typer.Option(help="How many of the samples have one gene held low.")
    ] = 0,
    seed: int = 0,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace those files if they exist.")
    ] = False,
) -> None:
    """Write expression data from a random network, and the network."""
    from genewire import simulate as simulation
    from genewire.errors import OptionError

    taken = [
        name for name in ("expression.tsv", "samples.tsv", "truth.tsv") if (out / name).exists()
    ]
    if taken and not overwrite:
        raise OptionError(f"{out / taken[0]} exists. Choose another folder, or add --overwrite.")
    made = simulation.simulate(
        model=model,
        genes=genes,
        samples=samples,
        edges_per_gene=edges_per_gene,
        knockouts=knockouts,
        seed=seed,
    )
    made.save(out)
    print(
        f"Wrote {genes:,} genes x {samples:,} samples, from {len(made.truth):,} edges, to {out}.",
        file=sys.stderr,
    )
