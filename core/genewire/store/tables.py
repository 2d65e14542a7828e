"""The tables. A change here needs a migration."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()

datasets = Table(
    "datasets",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("credit", Text),
    Column("created", Double, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("reading", JSON, nullable=False),
    Column("companions", JSON, nullable=False),
    Column("revision", Integer, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("dataset", ForeignKey("datasets.id"), nullable=False, index=True),
    Column("method", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("plan", JSON, nullable=False),
    Column("state", String(16), nullable=False, index=True),
    Column("real_done", Integer, nullable=False),
    Column("fits_left", Integer, nullable=False),
    Column("estimate", Double, nullable=False),
    Column("outcome", Text),
    Column("created", Double, nullable=False),
    Column("served", Double, nullable=False),
    Column("work_seconds", Double, nullable=False),
)

# A row lasts until its chunk is done. The last of a job has no fits: it joins the others' results.
chunks = Table(
    "chunks",
    metadata,
    Column("job", ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("stop", Integer, nullable=False),
    Column("worker", String(32)),
    Column("lease_ends", Double),
    Column("deaths", Integer, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("seen", Double, nullable=False),
)

shares = Table(
    "shares",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("job", ForeignKey("jobs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("view", JSON, nullable=False),
    Column("with_values", Boolean, nullable=False),
    Column("created", Double, nullable=False),
)
