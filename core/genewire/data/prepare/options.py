from typing import Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from genewire.data.scale import Scale
from genewire.options import NameList, Options


class Design(BaseModel, frozen=True):
    """What a method that uses genotypes and conditions asks of preparation."""

    compare: list[str] = []
    pooled: bool = False


class PrepareOptions(Options, frozen=True):
    scale: Scale | None = Field(
        None, title="Kind of values", description="What the values are. Judged from them if empty."
    )
    normalise: Literal["median-ratio", "quantile", "none"] | None = Field(
        None,
        title="Normalise",
        description="How samples are made comparable. By default, median-ratio for raw values.",
    )
    log: bool | None = Field(
        None, title="Take logs", description="By default, counts and raw intensities are logged."
    )
    merge: Literal["highest", "mean", "most-variable"] = Field(
        "highest",
        title="Several probes of a gene",
        description="Keep the probe with the highest mean, average them, or keep the most "
        "variable.",
    )
    unnamed: Literal["drop", "keep"] = Field(
        "drop",
        title="Probes with no single symbol",
        description="Where probes are merged to genes: leave these out, or keep them as they are.",
    )
    max_missing: float = Field(
        0.5,
        ge=0,
        lt=1,
        title="Most missing",
        description="A gene or sample with a larger share of missing values is set aside.",
    )
    impute: Literal["similar", "mean"] = Field(
        "similar",
        title="Fill missing values",
        description="From the genes that are most alike, or with the gene's own mean.",
    )
    max_genes: int = Field(
        2000,
        ge=0,
        title="Most variable genes",
        description="How many genes to analyse when no list is given. 0 keeps them all.",
    )
    where: NameList = Field(
        [],
        title="Only samples where",
        description="Such as condition=treated. Values of one column are alternatives.",
    )
    adjust: NameList | None = Field(
        None,
        title="Regress out",
        description='Columns of the sample sheet. By default a column named batch; "none" '
        "for none.",
    )
    cis_window: int | None = Field(
        None,
        ge=0,
        le=10**9,
        title="Reach of a cis-eQTL",
        description="With genotypes and no eQTL table: how many bases from a gene to look. By "
        "default 20,000 to 1,000,000, by the length of the chromosomes.",
    )
    design: SkipJsonSchema[Design | None] = None
