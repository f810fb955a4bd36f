"""The heroes of Space Assassin, with their items, fights and rolls."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "assassin_hero",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("rolled_for", sa.Integer(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("initial_skill", sa.Integer(), nullable=False),
        sa.Column("initial_stamina", sa.Integer(), nullable=False),
        sa.Column("initial_luck", sa.Integer(), nullable=False),
        sa.Column("rolled_armor", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("skill", sa.Integer(), nullable=False),
        sa.Column("stamina", sa.Integer(), nullable=False),
        sa.Column("luck", sa.Integer(), nullable=False),
        sa.Column("armor", sa.Integer(), nullable=False),
        sa.Column("pep_pills", sa.Integer(), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("half_points_spent", sa.Integer(), nullable=False),
        sa.Column("bought_armor", sa.Integer(), nullable=False),
        sa.Column("electric_lash", sa.Boolean(), nullable=False),
        sa.Column("assault_blaster", sa.Boolean(), nullable=False),
        sa.Column("grenades", sa.Integer(), nullable=False),
        sa.Column("gravity_bombs", sa.Integer(), nullable=False),
        sa.Column("section", sa.Integer(), nullable=True),
        sa.Column("trail", sa.String(), nullable=False),
        sa.Column("notes", sa.String(), nullable=False),
        sa.Column("luck_tests", sa.Integer(), nullable=False),
        sa.Column("plain_rolls", sa.Integer(), nullable=False),
        sa.Column("fights", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "stage IN ('outfitting', 'playing', 'completed', 'dead')", name=op.f("ck_assassin_hero_stage")
        ),
        sa.CheckConstraint("stamina >= 0", name=op.f("ck_assassin_hero_stamina")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["team.campaign_id", "team.number"], name=op.f("fk_assassin_hero_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_assassin_hero_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "team", name=op.f("pk_assassin_hero")),
    )
    op.create_table(
        "assassin_fight",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("ordinal", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("weapon", sa.String(), nullable=False),
        sa.Column("section", sa.Integer(), nullable=True),
        sa.Column("opponents", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("broken_off", sa.Boolean(), nullable=False),
        sa.CheckConstraint("kind IN ('hand-to-hand', 'gunfire')", name=op.f("ck_assassin_fight_kind")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"],
            ["assassin_hero.campaign_id", "assassin_hero.team"],
            name=op.f("fk_assassin_fight_campaign_id_team"),
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_assassin_fight_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "team", "ordinal", name=op.f("pk_assassin_fight")),
    )
    op.create_table(
        "assassin_item",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"],
            ["assassin_hero.campaign_id", "assassin_hero.team"],
            name=op.f("fk_assassin_item_campaign_id_team"),
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_assassin_item_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "team", "name", name=op.f("pk_assassin_item")),
    )
    op.create_table(
        "assassin_roll",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("fight", sa.Integer(), nullable=True),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("opponent", sa.String(), nullable=True),
        sa.Column("first_die", sa.Integer(), nullable=False),
        sa.Column("second_die", sa.Integer(), nullable=True),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("needed", sa.Integer(), nullable=True),
        sa.Column("success", sa.Boolean(), nullable=True),
        sa.Column("damage", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"],
            ["assassin_hero.campaign_id", "assassin_hero.team"],
            name=op.f("fk_assassin_roll_campaign_id_team"),
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_assassin_roll_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "team", "seq", "position", name=op.f("pk_assassin_roll")),
    )
    op.create_table(
        "assassin_opponent",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("fight", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("skill", sa.Integer(), nullable=False),
        sa.Column("initial_stamina", sa.Integer(), nullable=False),
        sa.Column("stamina", sa.Integer(), nullable=False),
        sa.Column("weapon", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team", "fight"],
            ["assassin_fight.campaign_id", "assassin_fight.team", "assassin_fight.ordinal"],
            name=op.f("fk_assassin_opponent_campaign_id_team_fight"),
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_assassin_opponent_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "team", "fight", "position", name=op.f("pk_assassin_opponent")),
    )


def downgrade() -> None:
    op.drop_table("assassin_opponent")
    op.drop_table("assassin_roll")
    op.drop_table("assassin_item")
    op.drop_table("assassin_fight")
    op.drop_table("assassin_hero")
