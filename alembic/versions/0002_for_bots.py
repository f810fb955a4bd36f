"""Sign-in links, Discord channels and result drafts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "discord_channel",
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("discord_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("linked_campaign_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name=op.f("fk_discord_channel_club_id")),
        sa.ForeignKeyConstraint(
            ["linked_campaign_id"], ["campaign.id"], name=op.f("fk_discord_channel_linked_campaign_id")
        ),
        sa.PrimaryKeyConstraint("club_id", "discord_id", name=op.f("pk_discord_channel")),
    )
    op.create_table(
        "result_draft",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("episode", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_result_draft_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "episode", "seat", name=op.f("pk_result_draft")),
    )
    op.create_table(
        "sign_in",
        sa.Column("code_hash", sa.String(), nullable=False),
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("player_only", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id", "member"], ["member.club_id", "member.number"], name=op.f("fk_sign_in_club_id_member")
        ),
        sa.PrimaryKeyConstraint("code_hash", name=op.f("pk_sign_in")),
    )
    with op.batch_alter_table("sign_in", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_sign_in_club_id_member"), ["club_id", "member"], unique=False)

    with op.batch_alter_table("token", schema=None) as batch_op:
        batch_op.add_column(sa.Column("player_only", sa.Boolean(), server_default=sa.false(), nullable=False))


def downgrade() -> None:
    with op.batch_alter_table("token", schema=None) as batch_op:
        batch_op.drop_column("player_only")

    with op.batch_alter_table("sign_in", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_sign_in_club_id_member"))

    op.drop_table("sign_in")
    op.drop_table("result_draft")
    op.drop_table("discord_channel")
