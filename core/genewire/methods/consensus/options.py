from pydantic import Field

from genewire.methods.bayes.options import SameTimeOptions
from genewire.methods.dynamic.options import LagOptions


class ConsensusOptions(LagOptions, SameTimeOptions, frozen=True):
    correlation_weight: float | None = Field(
        None,
        ge=0,
        le=1,
        title="Weight of correlation",
        description="The share of the same-time vote that goes to adjusted correlation. By default "
        "0.2 to 0.9: more where a few regulators predict a gene poorly.",
    )
