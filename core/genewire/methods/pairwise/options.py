from typing import Literal

from pydantic import Field

from genewire.options import Options


class PairOptions(Options, frozen=True):
    alpha: float = Field(
        0.05,
        gt=0,
        title="Links by luck",
        description="How many pairs of unrelated genes may pass in one fit, on average.",
    )
    max_links: int | None = Field(
        None,
        ge=1,
        le=2_000_000,
        title="Most links",
        description="Only the strongest are kept in each fit. By default 10 for each gene, and at "
        "least 5,000; for one fit, a million.",
    )


class CorrelationOptions(PairOptions, frozen=True):
    measure: Literal["pearson", "spearman", "partial"] = Field(
        "pearson",
        title="Correlation",
        description="spearman uses ranks. partial takes all other genes out, with shrinkage.",
    )


class InformationOptions(PairOptions, frozen=True):
    bins: int | None = Field(
        None,
        ge=2,
        le=16,
        title="Bins",
        description="Of equal counts. By default 2 to 8, by the number of samples.",
    )
    clr: bool | None = Field(
        None,
        title="Background correction (CLR)",
        description="Keep the links that stand out among both genes' other pairs. On by default "
        "from 20 genes.",
    )
    aracne: bool = Field(
        True, title="Pruning (ARACNe)", description="Drop the weakest link of each triangle."
    )
    tolerance: float = Field(
        0.1,
        ge=0,
        lt=1,
        title="Pruning tolerance",
        description="A link stays if it is within this share of the triangle's next.",
    )
