import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from genewire.options import Options

# A consensus needs several times as many searches as it has networks, since many end alike.
RESTARTS_PER_BEST = 5

Search = Literal["order", "greedy", "tabu", "anneal", "evolve"]
Quantize = Literal["quantile", "mean", "interval", "threshold", "bootstrap", "none"]


def _parse_edges(value: object) -> object:
    if isinstance(value, str):
        value = [edge for edge in re.split(r"[,;\n]", value) if edge.strip()]
    if not isinstance(value, list | tuple):
        return value
    edges = [re.split(r"->|>|→", edge) if isinstance(edge, str) else edge for edge in value]
    if not all(isinstance(edge, list | tuple) and len(edge) == 2 for edge in edges):
        raise ValueError("should be edges written as A->B, C->D")
    return [tuple(str(name).strip() for name in edge) for edge in edges]


def _parse_tiers(value: object) -> object:
    if not isinstance(value, str):
        return value
    tiers = [[name.strip() for name in tier.split(",")] for tier in re.split(r"[;\n]", value)]
    return [[name for name in tier if name] for tier in tiers if any(tier)]


def _odd(window: int) -> int:
    if window and not window % 2:
        raise ValueError("should be an odd number of time points, or 0")
    return window


EdgeList = Annotated[list[tuple[str, str]], BeforeValidator(_parse_edges)]
Tiers = Annotated[list[list[str]], BeforeValidator(_parse_tiers)]


class KnowledgeOptions(Options, frozen=True):
    max_parents: int | None = Field(
        None,
        ge=1,
        le=30,
        title="Most parents",
        description="The most regulators of one gene. By default 2 to 12, by the number of "
        "samples.",
    )
    tiers: Tiers = Field(
        [],
        title="Tiers",
        description="Such as A,B; C,D. No edge leads from a later tier to an earlier one.",
    )
    forbidden: EdgeList = Field(
        [], title="Forbidden edges", description="Such as A->B. The reverse edge stays allowed."
    )


class SparseOptions(KnowledgeOptions, frozen=True):
    sparsity: float | None = Field(
        None,
        ge=0,
        le=1000,
        title="Sparsity",
        description="Each edge costs this times the log of the number of genes. 0 is the textbook "
        "score.",
    )


class SameTimeOptions(KnowledgeOptions, frozen=True):
    required: EdgeList = Field([], title="Required edges", description="Such as A->B, C->D.")
    independent: bool | None = Field(
        None,
        title="Independent samples",
        description="Whether to ignore that samples with times follow each other. By default only "
        "one fit does.",
    )


class ScoreOptions(SparseOptions, frozen=True):
    score: Literal["bic", "bge", "bdeu"] | None = Field(
        None,
        title="Score",
        description="bic and bge are linear Gaussian; bdeu uses levels. By default, bic for "
        "measurements and bdeu for discrete states.",
    )
    quantize: Quantize | None = Field(
        None,
        title="Levels by",
        description="For bdeu: equal counts, around the mean, equal widths, log ratios beyond 0.5, "
        "bootstrap for the odds of each level, or none if the values are states already.",
    )
    levels: int = Field(3, ge=2, le=3, title="Levels", description="For bdeu: 2 or 3 levels.")
    smooth: Annotated[int, AfterValidator(_odd)] = Field(
        0,
        ge=0,
        le=25,
        title="Smooth over",
        description="Replace each value by the median of this many time points, such as 3.",
    )


class BayesOptions(SameTimeOptions, ScoreOptions, frozen=True):
    search: Search = Field(
        "order", title="Search", description="order recovers networks best; greedy is the fastest."
    )
    restarts: int | None = Field(
        None,
        ge=0,
        le=10_000,
        title="Restarts",
        description="Further searches, from disturbed starts. By default the order search "
        "takes as many as are cheap.",
    )
    best: int = Field(
        1,
        ge=1,
        le=100,
        title="Consensus of the best",
        description="Keep the links that most of this many best networks share.",
    )
    candidates: int | None = Field(
        None,
        ge=0,
        le=500,
        title="Candidate parents",
        description="How many genes may be considered as each gene's parents; 0 is all. By default "
        "all in small networks, and 48 in large ones.",
    )
