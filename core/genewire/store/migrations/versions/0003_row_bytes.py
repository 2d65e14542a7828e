"""The size of what a data set or a share link keeps in its row, to count as storage."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table, column in (("datasets", "companions"), ("shares", "view")):
        op.add_column(
            table, sa.Column("row_bytes", sa.BigInteger, nullable=False, server_default="0")
        )
        op.execute(f'UPDATE {table} SET row_bytes = length(CAST("{column}" AS TEXT))')
