"""Teams, their models and their sheets."""

from typing import Literal

from pydantic import Field

from cliffhanger.core.faults import Advice
from cliffhanger.schemas.campaigns import BaseTeam, BaseTeamPatch, TeamDetails, TeamKind
from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Flag, Id, Name, Output, Receipt, WriteIn, example
from cliffhanger.schemas.fantastic_worlds.book import Lifespan
from cliffhanger.schemas.fantastic_worlds.builds import CharacterIn
from cliffhanger.schemas.fantastic_worlds.effects import Mount
from cliffhanger.schemas.fantastic_worlds.injuries import Injury
from cliffhanger.schemas.fantastic_worlds.values import Location, Stat

MAX_MODELS = 100

Alignment = Literal["heroic", "villainous"]
CharacterStatus = Literal["active", "recuperating", "dead", "retired"]
EquipmentStatus = Literal["held", "used", "expired", "discarded"]


class TeamIn(TeamDetails, WriteIn):
    """A new team, with the builds of its models."""

    model_config = example(
        {
            "name": "Rocket Rangers",
            "alignment": "heroic",
            "characters": [
                {
                    "name": "Vera Vance",
                    "archetype": "star-commander",
                    "leader": True,
                    "abilities": [
                        {"id": "sharpshooter", "level": 1},
                        {"id": "pistol-energy"},
                        {"id": "stun-ray", "weapon": "pistol-energy"},
                    ],
                },
                {"pregen": "queen-fortuna"},
            ],
        }
    )

    alignment: Alignment | None = Field(
        default=None, description="The team's alignment. It is required, except for a gamemaster's team."
    )
    kind: TeamKind = "player"
    player_id: Id | None = Field(default=None, description="The member who will own the team; by default the caller.")
    characters: list[CharacterIn] = Field(min_length=1, max_length=MAX_MODELS)


class RosterEntry(CharacterIn):
    """One model of a replacement roster."""

    id: Id | None = Field(default=None, description="The model that this rebuilds; leave it out for a new one.")


class TeamPatch(BaseTeamPatch):
    """Changes to a team. Only what is sent changes."""

    model_config = example({"name": "Rocket Rangers Reborn"})

    leader_id: Id | None = Field(default=None, description="The model to make the leader.")
    alignment: Alignment | None = Field(
        default=None, description="The new alignment. It can change only until the team first plays."
    )
    characters: list[RosterEntry] | None = Field(
        default=None,
        min_length=1,
        max_length=MAX_MODELS,
        description="A roster to replace the present one. It can be sent only until the team first plays.",
    )


class CharacterPatch(WriteIn):
    model_config = example({"status": "retired"})

    name: Name | None = None
    status: Status | None = Field(
        default=None, description="The model's new status. Only an organiser may bring a retired model back."
    )
    leader: Flag | None = None


class AbilityBonus(Output):
    """A modifier that the player adds when its condition holds. No other number on the sheet includes it."""

    target: str = Field(description="What it is added to: a stat, `to-hit`, `to-be-hit`, `ws`, `dr` or `roll`.")
    add: int = Field(description="The modifier, for all the ability's levels.")
    when: str


class HeldAbility(Output):
    """An ability that a model has. Without its `name`, it can be sent back in a build."""

    id: str
    name: str
    level: int
    weapon: str | None
    choices: list[str]
    vouched: bool


class ExplainedAbility(HeldAbility):
    """An ability as a sheet shows it: what it does, and how much of that the sheet's numbers already count."""

    effect: str = ""
    in_boxes: bool = Field(default=False, description="Whether the model's `tracks` or `dr` already count it.")
    in_weapons: bool = Field(default=False, description="Whether the `lines` of a weapon already count it.")
    bonuses: list[AbilityBonus] = []
    numbers_only: bool = Field(
        default=False, description="Whether it does nothing but what is already counted, or listed in `bonuses`."
    )


class WeaponBand(Output):
    """One range band of a weapon, as a particular model uses it."""

    range: int = Field(description="The band's reach in inches.")
    to_hit: int
    ws: int


class WeaponLine(Output):
    """One range band of a weapon, in a form that stays true as the model is wounded.

    It counts every ability that always applies to such an attack.
    """

    band: str = Field(description="`close`, `short`, `medium` or `long`.")
    stat: str = Field(description="The stat that the attack is rolled with.")
    stat_bonus: int = Field(description="What abilities add to that stat, besides `to_hit`.")
    to_hit: int
    range: int = Field(description="The band's reach in inches.")
    range_adds_brawn: bool = Field(description="Whether the model's present BRAWN is added to `range`.")
    ws: int
    ws_adds_brawn: bool = Field(description="Whether the model's present BRAWN is added to `ws`.")


class WeaponRule(Output):
    """One of a weapon's own rules, such as overheating."""

    id: str
    text: str


class HeldWeapon(Output):
    """A weapon on a model's sheet.

    Play from `lines`. The four bands have only its upgrades and the model's unwounded BRAWN worked in.
    """

    id: str
    name: str
    count: int
    upgrades: list[str]
    close: WeaponBand | None
    short: WeaponBand | None
    medium: WeaponBand | None
    long: WeaponBand | None
    lines: list[WeaponLine] = []
    counted: list[str] = Field(default=[], description="The ids of the abilities that `lines` already count.")
    rules: list[WeaponRule] = []
    reloads: int | None = Field(default=None, description="The reloads that each copy starts a game with.")


class LastingInjury(Output):
    """A permanent injury, and the stats that it lowers."""

    effect: str
    stats: list[str]


class Character(Output):
    """A model on a team, with its computed sheet."""

    id: str
    team_id: str
    name: str
    archetype: str | None
    archetype_name: str | None = Field(default=None, description="The archetype's name in the campaign's rules.")
    pregen: str | None
    grade: int
    robot: bool
    leader: bool
    status: CharacterStatus
    games_out: int
    abilities: list[HeldAbility]
    abilities_explained: list[ExplainedAbility] = []
    stats: dict[Stat, int | None] = Field(description="The first box of each track.")
    tracks: dict[Stat, list[int] | None]
    dr: dict[Location, int]
    hit_locations: dict[Location, tuple[int, int]]
    weapons: list[HeldWeapon]
    mount: Mount | None
    lasting_injuries: list[LastingInjury]
    sheet_warnings: list[Advice] = Field(description="Where the sheet rests on an assumed or vouched value.")


class WrittenCharacter(Character, Receipt):
    """A model after a write, with the write's receipt."""


class Equipment(Output):
    """One item that a team holds or has held."""

    id: str
    team_id: str
    item: str
    name: str
    lifespan: Lifespan
    status: EquipmentStatus


class WrittenEquipment(Equipment, Receipt):
    """An item after a write, with the write's receipt."""


class Balances(Output):
    """A team's unspent Heroic Experience and Reputation."""

    heroic: int
    reputation: int


class UpgradeSession(Output):
    """A team's open upgrade session."""

    pool: int = Field(description="The Heroic balance, plus what this session has spent on upgrades and jumps.")
    cap: int = Field(description="The most that one model may be given in this session.")
    spent: dict[str, int] = Field(description="The points spent on each model in this session, by character id.")


class Team(BaseTeam):
    """A team, with its balances, equipment and models."""

    id: str
    kind: TeamKind
    alignment: Alignment
    editable: bool = Field(description="Whether its roster may still be replaced.")
    episodes_played: int
    hero_points: int = Field(description="The Hero Points of the models that could be fielded now.")
    balances: Balances
    upgrade_session: UpgradeSession | None
    pending_injuries: list[Injury]
    equipment: list[Equipment]
    characters: list[Character]


class WrittenTeam(Team, Receipt):
    """A team after a write, with the write's receipt."""
