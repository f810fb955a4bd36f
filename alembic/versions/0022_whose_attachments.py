"""The member whose team a photograph or a text was stored for, so that erasing them can erase it."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"

_TABLES = ("picture", "note")


def upgrade() -> None:
    for table in _TABLES:
        op.add_column(table, sa.Column("member", sa.Integer(), nullable=True))


def downgrade() -> None:
    for table in _TABLES:
        op.drop_column(table, "member")
