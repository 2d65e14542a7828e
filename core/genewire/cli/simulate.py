import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from genewire.cli.arguments import pairs

_FILES = (
    "expression.tsv",
    "samples.tsv",
    "truth.tsv",
    "genotypes.tsv",
    "eqtl.tsv",
    "regulators.txt",
)


def simulate(
    out: Annotated[
        Path, typer.Option(help="A folder for expression.tsv, samples.tsv and truth.tsv.")
    ],
    model: Annotated[
        str,
        typer.Option(
            help="gaussian, discrete, steady (feedback and saturation), series (time courses) "
            "or sem (genotypes)."
        ),
    ] = "gaussian",
    genes: int | None = None,
    samples: int | None = None,
    edges_per_gene: float | None = None,
    knockouts: Annotated[
        int | None, typer.Option(help="How many of the samples have one gene held low.")
    ] = None,
    seed: int = 0,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A further setting of the model."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace those files if they exist.")
    ] = False,
) -> None:
    """Write expression data from a random network, and the network."""
    from genewire import simulate as simulation
    from genewire.errors import OptionError

    taken = [path for name in _FILES if (path := out / name).exists()]
    if taken and not overwrite:
        raise OptionError(f"{taken[0]} exists. Choose another folder, or add --overwrite.")
    flags: dict[str, Any] = {
        "genes": genes,
        "samples": samples,
        "edges_per_gene": edges_per_gene,
        "knockouts": knockouts,
        "seed": seed,
    }
    given = {key: value for key, value in flags.items() if value is not None}
    made = simulation.simulate(**{"model": model, **given, **pairs(settings, "--set")})
    made.save(out)
    size = "{:,} genes x {:,} samples".format(*made.data.values.shape)
    print(f"Wrote {size}, from {len(made.truth):,} edges, to {out}.", file=sys.stderr)
