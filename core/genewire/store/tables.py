"""The tables. A change here needs a migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
)

from genewire.store.columns import AnyText, Key

OWNER = "owner"
ACTIVE = ("queued", "running")

metadata = MetaData()

members = Table(
    "members",
    metadata,
    Column("id", Key(32), primary_key=True),
    Column("name", AnyText, nullable=False, unique=True),
    Column("key", Key(64), nullable=False, unique=True),
    Column("created", Double, nullable=False),
    Column("max_jobs", Integer),
    Column("max_bytes", BigInteger),
)

datasets = Table(
    "datasets",
    metadata,
    Column("id", Key(32), primary_key=True),
    Column("name", AnyText, nullable=False),
    Column("credit", AnyText),
    Column("created", Double, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("reading", JSON, nullable=False),
    Column("companions", JSON, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("member", Key(32), nullable=False, index=True, server_default=OWNER),
    Column("note", AnyText, nullable=False, server_default=""),
    Column("row_bytes", BigInteger, nullable=False, server_default="0"),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Key(32), primary_key=True),
    Column("dataset", ForeignKey("datasets.id"), nullable=False, index=True),
    Column("method", AnyText, nullable=False),
    Column("options", JSON, nullable=False),
    Column("plan", JSON, nullable=False),
    Column("state", Key(16), nullable=False, index=True),
    Column("real_done", Integer, nullable=False),
    Column("fits_left", Integer, nullable=False),
    Column("estimate", Double, nullable=False),
    Column("outcome", AnyText),
    Column("created", Double, nullable=False),
    Column("served", Double, nullable=False),
    Column("work_seconds", Double, nullable=False),
    Column("member", Key(32), nullable=False, index=True, server_default=OWNER),
    Column("note", AnyText, nullable=False, server_default=""),
    Column("name", AnyText),
    Column("memory", Double, nullable=False, server_default="0"),
    Column("remaining", Double, nullable=False, server_default="0"),
)

# A row lasts until its chunk is done. The last of a job has no fits: it joins the others' results.
chunks = Table(
    "chunks",
    metadata,
    Column("job", ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("stop", Integer, nullable=False),
    Column("worker", Key(32)),
    Column("lease_ends", Double),
    Column("deaths", Integer, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", Key(32), primary_key=True),
    Column("seen", Double, nullable=False),
    Column("host", AnyText, nullable=False, server_default=""),
    Column("memory", Double, nullable=False, server_default="0"),
)

shares = Table(
    "shares",
    metadata,
    Column("id", Key(64), primary_key=True),
    Column("job", ForeignKey("jobs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("view", JSON, nullable=False),
    Column("with_values", Boolean, nullable=False),
    Column("created", Double, nullable=False),
    Column("expires", Double),
    Column("row_bytes", BigInteger, nullable=False, server_default="0"),
)
