"""Members, names and notes, links that expire, and what jobs need and workers have."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, Integer, String, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "members",
        Column("id", String(32), primary_key=True),
        Column("name", Text, nullable=False, unique=True),
        Column("key", String(64), nullable=False, unique=True),
        Column("created", Double, nullable=False),
        Column("max_jobs", Integer),
        Column("max_bytes", BigInteger),
    )
    for table in ("datasets", "jobs"):
        op.add_column(table, Column("member", String(32), nullable=False, server_default="owner"))
        op.add_column(table, Column("note", Text, nullable=False, server_default=""))
        op.create_index(f"ix_{table}_member", table, ["member"])
    op.add_column("jobs", Column("name", Text))
    op.add_column("jobs", Column("memory", Double, nullable=False, server_default="0"))
    op.add_column("jobs", Column("remaining", Double, nullable=False, server_default="0"))
    op.execute("UPDATE jobs SET remaining = estimate")
    op.add_column("workers", Column("host", Text, nullable=False, server_default=""))
    op.add_column("workers", Column("memory", Double, nullable=False, server_default="0"))
    op.add_column("shares", Column("expires", Double))
    op.execute("DELETE FROM workers")
