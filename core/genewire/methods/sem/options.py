from pydantic import Field, field_validator

from genewire.options import NameList, Options

MOST_GENES_WITHOUT_CANDIDATES = 50


class SemOptions(Options, frozen=True):
    compare: NameList = Field(
        [],
        title="Conditions to compare",
        description='Two values of the sample sheet\'s column "condition", such as A,B. Not needed '
        'if it has only two. "none" pools all samples.',
    )
    safe: bool = Field(
        True,
        title="Guard against hidden confounders",
        description="Remove hidden factors, and confirm each edge through the genotypes. Without "
        "this, genes with a common cause pass for edges.",
    )
    max_parents: int | None = Field(
        None,
        ge=1,
        le=30,
        title="Most regulators of a gene",
        description="By default 20, or a fifth of the samples if that is less.",
    )
    sparsity: float | None = Field(
        None,
        gt=0,
        le=100,
        title="Cost of an edge",
        description="As a multiple of the extended BIC's. By default 1, or 1.25 in resamples "
        "of more genes than samples.",
    )

    @field_validator("compare")
    @classmethod
    def _two(cls, names: list[str]) -> list[str]:
        folded = [name.casefold() for name in names]
        if folded not in ([], ["none"]) and not len(folded) == len(set(folded)) == 2:
            raise ValueError("should name two different conditions, such as control,treated")
        return names

    @property
    def pooled(self) -> bool:
        return len(self.compare) == 1


class ScreenedOptions(SemOptions, frozen=True):
    candidates: int | None = Field(
        None,
        ge=1,
        le=100,
        title="Candidate regulators",
        description=f"By default all of up to {MOST_GENES_WITHOUT_CANDIDATES} genes, "
        "30 of up to 200, and else 12.",
    )


class SamplerOptions(ScreenedOptions, frozen=True):
    sweeps: int = Field(
        600,
        ge=30,
        le=100_000,
        title="Sweeps of a chain",
        description='The first third is discarded. "resamples" is the number of chains.',
    )
