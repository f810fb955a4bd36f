"""The figures of Fast VSF Party Skirmish."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "figure",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("class_id", sa.String(), nullable=False),
        sa.Column("weapon", sa.String(), nullable=True),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("penalty", sa.Integer(), nullable=False),
        sa.Column("fell_in", sa.Integer(), nullable=True),
        sa.CheckConstraint("status IN ('active', 'out-of-action', 'dead', 'retired')", name=op.f("ck_figure_status")),
        sa.CheckConstraint("penalty >= 0", name=op.f("ck_figure_penalty")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_figure_campaign_id")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["team.campaign_id", "team.number"], name=op.f("fk_figure_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "fell_in"],
            ["episode.campaign_id", "episode.number"],
            name=op.f("fk_figure_campaign_id_fell_in"),
        ),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("pk_figure")),
    )
    op.create_index(op.f("ix_figure_campaign_id_team"), "figure", ["campaign_id", "team"])


def downgrade() -> None:
    op.drop_table("figure")
