"""What a time-series result adds: loops, rules, fitted curves and knockouts."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, FiniteFloat

from genewire.data.timeline import timeline_of
from genewire.methods.dynamic.rules import rule_table
from genewire.network.loops import describe_loops, find_loops
from genewire.network.network import Network
from genewire.network.presented import Table, as_table
from genewire_backend.dependencies import ResultDep, ValuesDep
from genewire_backend.schemas import Share01

if TYPE_CHECKING:
    from genewire.methods.dynamic.curves import Courses
    from genewire.methods.ode.system import System

router = APIRouter(prefix="/{id}")
Confidence = Annotated[Share01 | None, Query()]
_MOST_CHANGED = 500


class Loop(BaseModel):
    rows: list[int]
    """Of the edge table, in the order of the loop."""
    loop: str
    feedback: str
    confidence: float | None


class CurvePoint(BaseModel):
    series: str
    time: float
    measured: float | None
    fitted: float | None


class KnockoutIn(BaseModel, extra="forbid"):
    gene: str
    level: FiniteFloat | str | None = None
    series: str | None = None
    min_confidence: Share01 | None = None


class Changed(BaseModel):
    gene: str
    usual: list[float]
    knockout: list[float]
    change: float
    """The largest difference, in standard deviations."""


class KnockoutOut(BaseModel):
    times: list[float]
    unit: str
    genes: list[Changed]


@lru_cache(2)
def _system(network: Network, min_confidence: float | None) -> "System":
    return network.system(min_confidence)


@lru_cache(2)
def _courses(network: Network, min_confidence: float | None) -> "Courses":
    if "knockout" in network.offers:
        return _system(network, min_confidence)
    return network.courses(min_confidence)


@router.get("/loops")
def get_loops(result: ResultDep, min_confidence: Confidence = None) -> list[Loop]:
    result.network.require("loops", "feedback loops")
    loops = find_loops(result.network, min_confidence)
    table = as_table(describe_loops(result.network, loops))
    return [
        Loop.model_validate({"rows": rows, **dict(zip(table.columns, cells, strict=True))})
        for rows, cells in zip(loops, table.rows, strict=True)
    ]


@router.get("/rules")
def get_rules(result: ResultDep, min_confidence: Confidence = None) -> Table:
    network = result.network
    network.require("rules", "Boolean rules. Run dynamic with two levels")
    return as_table(network.named(rule_table(network, min_confidence)))


@router.get("/curve")
def get_curve(gene: str, network: ValuesDep, min_confidence: Confidence = None) -> list[CurvePoint]:
    table = as_table(_courses(network, min_confidence).curve(gene))
    return [
        CurvePoint.model_validate(dict(zip(table.columns, row, strict=True))) for row in table.rows
    ]


@router.post("/knockout")
def simulate_knockout(wish: KnockoutIn, network: ValuesDep) -> KnockoutOut:
    system = _system(network, wish.min_confidence)
    table = system.knockout(wish.gene, level=wish.level, series=wish.series)
    timeline, genes = timeline_of(network.data), list(table.groupby("gene", sort=False))
    return KnockoutOut(
        times=genes[0][1]["time"].tolist() if genes else [],
        unit=timeline.unit if timeline else "",
        genes=[
            Changed(
                gene=gene,
                usual=own["usual"].tolist(),
                knockout=own["knockout"].tolist(),
                change=max(own["change"], key=abs),
            )
            for gene, own in genes[:_MOST_CHANGED]
        ],
    )
