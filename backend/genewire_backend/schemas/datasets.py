from pydantic import BaseModel

from genewire.data.scale import Scale


class DatasetOut(BaseModel):
    id: str
    name: str
    credit: str | None
    created: float
    revision: int
    format: str
    genes: int
    samples: int
    missing: int
    scale: Scale
    findings: list[str]
