from typing import Literal

from pydantic import Field

from genewire.methods.bayes.options import BayesOptions, ScoreOptions
from genewire.options import Options


class GapOptions(Options, frozen=True):
    missing: Literal["em", "prepared"] | None = Field(
        None,
        title="Missing values in a series",
        description='em estimates them under the model. prepared keeps what "impute" filled in, '
        "and is the default if you set that.",
    )


class LagOptions(GapOptions, frozen=True):
    lag: int = Field(
        1,
        ge=1,
        le=10,
        title="Longest lag",
        description="How many time points back a cause may lie.",
    )
    hidden: int | None = Field(
        None,
        ge=0,
        le=10,
        title="Hidden factors",
        description="Unmeasured series that drive many genes. By default as many as the data "
        "supports, up to 4.",
    )


class DynamicOptions(ScoreOptions, LagOptions, frozen=True):
    pass


class CombinedOptions(BayesOptions, LagOptions, frozen=True):
    pass
