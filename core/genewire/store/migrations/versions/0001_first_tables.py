"""The first tables."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "datasets",
        Column("id", String(32), primary_key=True),
        Column("name", Text, nullable=False),
        Column("credit", Text),
        Column("created", Double, nullable=False),
        Column("summary", JSON, nullable=False),
        Column("reading", JSON, nullable=False),
        Column("companions", JSON, nullable=False),
        Column("revision", Integer, nullable=False),
    )
    op.create_table(
        "jobs",
        Column("id", String(32), primary_key=True),
        Column("dataset", String(32), ForeignKey("datasets.id"), nullable=False, index=True),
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
    op.create_table(
        "chunks",
        Column("job", String(32), ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
        Column("start", Integer, primary_key=True),
        Column("stop", Integer, nullable=False),
        Column("worker", String(32)),
        Column("lease_ends", Double),
        Column("deaths", Integer, nullable=False),
    )
    op.create_table(
        "workers",
        Column("id", String(32), primary_key=True),
        Column("seen", Double, nullable=False),
    )
    op.create_table(
        "shares",
        Column("id", String(64), primary_key=True),
        Column(
            "job", String(32), ForeignKey("jobs.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        Column("view", JSON, nullable=False),
        Column("with_values", Boolean, nullable=False),
        Column("created", Double, nullable=False),
    )
