"""The index that finds the games still to be played or confirmed, and the latest, without reading the rest."""

from alembic import op

revision = "0023"
down_revision = "0022"

_BY_STATUS = "ix_episode_campaign_id_status_result_seq"


def upgrade() -> None:
    op.create_index(_BY_STATUS, "episode", ["campaign_id", "status", "result_seq"])


def downgrade() -> None:
    op.drop_index(_BY_STATUS, "episode")
