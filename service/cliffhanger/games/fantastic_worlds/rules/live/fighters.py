"""`Fighter`, a model as the rules see it during a game."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Literal, get_args

from cliffhanger.campaigns.rules.live.play import Play
from cliffhanger.games.fantastic_worlds.rules.models import Holding
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.rules.sheets import STATS_AT
from cliffhanger.schemas.fantastic_worlds.book import Ability, Weapon
from cliffhanger.schemas.fantastic_worlds.effects import Hindrance, Knack, Modifies
from cliffhanger.schemas.fantastic_worlds.live.board import (
    Arm,
    Condition,
    Figure,
    Influence,
    Mark,
    Part,
    Party,
    Setback,
    Tabletop,
)
from cliffhanger.schemas.fantastic_worlds.terrain import Terrain
from cliffhanger.schemas.fantastic_worlds.values import Location, Stat

TabletopPlay = Play[Rules, Tabletop]
MarkKind = Literal[
    "briefed",
    "cowed",
    "defiant",
    "detained",
    "inspired",
    "leaking",
    "once-tamed",
    "place",
    "provoked",
    "shielded",
    "spent",
    "tamed",
    "wary",
    "willing",
]

VITAL: tuple[Location, ...] = ("head", "torso")
Down = Literal["killed", "captured", "unconscious"]
DOWN: tuple[Down, ...] = get_args(Down)
_LOCATION_OF = {stat: location for location, stats in STATS_AT.items() for stat in stats}


@dataclass(frozen=True, eq=False)
class Fighter:
    """A model in a live game, with what its wounds, conditions and abilities leave it able to do.

    It holds no state of its own: it reads and changes the model's `Figure` on the board.
    """

    rules: Rules
    board: Tabletop
    id: str

    @property
    def figure(self) -> Figure:
        return self.board.models[self.id]

    @property
    def name(self) -> str:
        return self.figure.name

    @property
    def party(self) -> Party | None:
        """The model's team in this game, or None if it has none."""
        return self.board.teams.get(self.figure.team_id or "")

    @cached_property
    def holdings(self) -> list[Holding]:
        """All the model's abilities, with their definitions."""
        abilities_and_weapons = self.rules.abilities_and_weapons
        return [
            Holding(abilities_and_weapons[each.id], each.weapon, each.level, choices=tuple(each.choices))
            for each in self.figure.abilities
        ]

    def talents(self, using: Collection[str] = (), weapon: str | None = None) -> list[Holding]:
        """Return the abilities that count now.

        An optional ability counts only if it is in `using`, and a weapon's upgrade only if it is on `weapon`.
        """
        return [
            held
            for held in self.holdings
            if held.weapon in (None, weapon) and (held.ability.modifies.opt_in is None or held.ability.id in using)
        ]

    def knack(self, knack: Knack, using: Collection[str] = (), weapon: str | None = None) -> Ability | None:
        """Return the ability that gives the model a special rule, or None."""
        return next(
            (held.ability for held in self.talents(using, weapon) if knack in held.ability.modifies.knacks), None
        )

    def ability_that(self, does: Callable[[Modifies], object]) -> Ability | None:
        """Return the first of the model's abilities whose data passes this test, or None."""
        return next((held.ability for held in self.talents() if does(held.ability.modifies)), None)

    def ability_with_effect(self, effect: str) -> Ability | None:
        """Return the first of the model's abilities whose power has this effect, or None."""
        return self.ability_that(lambda modifies: modifies.power and modifies.power.effect == effect)

    def total_of(self, per_level: Callable[[Modifies], int]) -> int:
        """Return the sum of one number in its abilities' data, counted once for each level."""
        return sum(per_level(held.ability.modifies) * held.level for held in self.holdings)

    def marked(self, kind: MarkKind, other: "Fighter | None" = None) -> Mark | None:
        """Return the model's latest mark of a kind, or None. With `other`, it must concern that model."""
        found = (each for each in reversed(self.figure.marks) if each.kind == kind)
        return next((each for each in found if other is None or each.other_id == other.id), None)

    def add_mark(
        self,
        kind: MarkKind,
        label: str,
        ability: Ability,
        *,
        other: "Fighter | None" = None,
        score: int = 0,
        from_turn: int = 0,
        until_turn: int | None = None,
    ) -> None:
        """Leave an ability's mark on the model, in place of any that it left of this kind about the same model."""
        other_id = other.id if other else None
        same = kind, ability.id, other_id
        self.figure.marks = [each for each in self.figure.marks if (each.kind, each.ability, each.other_id) != same]
        self.figure.marks.append(
            Mark(
                kind=kind,
                label=label,
                ability=ability.id,
                other_id=other_id,
                score=score,
                from_turn=from_turn,
                until_turn=until_turn,
                page=ability.page,
            )
        )

    def drop_marks(self, kind: MarkKind) -> None:
        self.figure.marks = [each for each in self.figure.marks if each.kind != kind]

    def weapon_in(self, arm: Arm) -> Weapon:
        """Return the definition of a weapon that the model carries. One that a correction has undone has no bands."""
        return self.rules.weapons.get(arm.weapon) or Weapon(id=arm.weapon, name=arm.name, type="melee", retired=True)

    @property
    def friends(self) -> list["Fighter"]:
        """The other models of its team that are on the table, apart from vehicles."""
        team = self.figure.team_id
        others = (each for each in fighters(self.rules, self.board) if each.id != self.id and each.figure.fielded)
        return [
            each for each in others if team is not None and each.figure.team_id == team and not each.figure.inanimate
        ]

    def sides_with(self, party: Party) -> bool:
        """Return whether the model is of this team, or of one on the same side."""
        own = self.party
        return own is party or bool(own and own.side and own.side.casefold() == (party.side or "").casefold())

    @property
    def standing_friends(self) -> list["Fighter"]:
        return [friend for friend in self.friends if not friend.down]

    @property
    def machine(self) -> bool:
        """Whether it is a robot, a vehicle or a structure."""
        return self.figure.robot or self.figure.inanimate

    @property
    def mindless(self) -> bool:
        """Whether it is a robot that is not sentient."""
        return self.figure.robot and not self.figure.sentient

    @property
    def riding(self) -> bool:
        return self.figure.mounted and self.figure.mount is not None

    @property
    def carrier(self) -> "Fighter | None":
        """The vehicle that the model is aboard, or None."""
        for id_, figure in self.board.models.items():
            if figure.fielded and figure.craft and self.id in figure.craft.aboard:
                return Fighter(self.rules, self.board, id_)
        return None

    @property
    def level(self) -> int:
        """The model's height in levels. A passenger is as high as its vehicle (p. 24)."""
        return (self.carrier or self).figure.level

    @property
    def terrains(self) -> list[Terrain]:
        """The terrain that acts on the model: all that covers the board, and the patches that it is in."""
        in_play = terrains_in_play(self.rules, self.board)
        return [each for each in in_play if each.patch is None or each.id in self.figure.patches]

    def surprises(self, target: "Fighter") -> bool:
        """Return whether its attack in close combat would be a sneak attack: one on a guard, by no guard (p. 82)."""
        return target.figure.on_guard and not self.figure.on_guard

    @property
    def setbacks(self) -> list[Setback]:
        """The temporary hindrances that still apply in this turn."""
        return [each for each in self.figure.setbacks if each.until_turn >= self.board.turn]

    def replace_setbacks(self, setbacks: list[Setback]) -> None:
        """Replace the model's setbacks. Those that are not in the new list end, and so do their influences."""
        ended = {each.label for each in self.figure.setbacks} - {each.label for each in setbacks}
        self.figure.influences = [each for each in self.figure.influences if each.label not in ended]
        self.figure.setbacks = setbacks

    def hinder(self, label: str, hindrance: Hindrance, page: int | None, until_turn: int) -> None:
        """Apply a hindrance until the end of `until_turn`. The same one twice lasts longer, and is no worse."""
        self.replace_setbacks([each for each in self.setbacks if each.label != label])
        self.figure.setbacks.append(Setback(label=label, bars=hindrance.bars, until_turn=until_turn, page=page))
        for stat in sorted({*hindrance.adds, *hindrance.sets}):
            add, becomes = hindrance.adds.get(stat, 0), hindrance.sets.get(stat)
            self.figure.influences.append(
                Influence(label=label, stat=stat, add=add, becomes=becomes, until_turn=until_turn, page=page)
            )

    @property
    def next_activation(self) -> int:
        """The turn in which the model next activates."""
        return max(1, self.board.turn + self.figure.activated)

    def claim_test(self, name: str) -> bool:
        """Claim the model's one try in this turn at the named test. Return False if it has had it. Nothing is rolled.

        A game that has begun no turn keeps no count.
        """
        if name in self.figure.tested:
            return False
        if self.board.turn:
            self.figure.tested.append(name)
        return True

    def has(self, condition: Condition) -> bool:
        return condition in self.figure.conditions

    def set_condition(self, condition: Condition, holds: bool = True) -> None:
        """Give the model a condition or, if `holds` is false, remove it."""
        others = set(self.figure.conditions) - {condition}
        self.figure.conditions = sorted(others | {condition} if holds else others)
        if not holds:
            self.figure.fellings = [each for each in self.figure.fellings if each.condition != condition]

    @property
    def played(self) -> bool:
        """Whether it is on the table, or was until it left the board."""
        return self.figure.fielded or self.figure.left

    @property
    def down(self) -> Down | None:
        """The condition that has put the model out of the fight (killed, captured or unconscious), or None."""
        return next(filter(self.has, DOWN), None)

    @property
    def parts(self) -> list[Part]:
        """The locations that the model has, and its mount if it has one."""
        locations: list[Part] = [location for location in STATS_AT if location in self.figure.dr]
        return [*locations, "mount"] if self.figure.mount else locations

    def boxes(self, part: Part) -> int:
        """Return how many wound boxes a part has when it is unhurt."""
        if part == "mount":
            return max(map(len, self.figure.mount.tracks.values()), default=0) if self.figure.mount else 0
        return max(len(self.figure.tracks.get(stat, ())) for stat in STATS_AT[part])

    def boxes_left(self, part: Part) -> int:
        return max(0, self.boxes(part) - self.figure.crossed.get(part, 0))

    @property
    def lost(self) -> list[Location]:
        """The locations that have no boxes left."""
        return [part for part in self.parts if part != "mount" and self.boxes(part) and not self.boxes_left(part)]

    @property
    def disabled(self) -> list[Location]:
        """The lost locations that the model cannot use. Iron Will lets it use its arms and legs (p. 72)."""
        return [part for part in self.lost if not (part in ("arms", "legs") and self.marked("willing"))]

    def stat(self, stat: Stat, *, ignoring: Collection[str] = ()) -> int:
        """Return a stat's present value, with wounds, mount, flight, influences, traps and terrain.

        A stat that it lacks is 0. `ignoring` has the ids of terrain whose gravity is left out.
        """
        value = self._on_the_sheet(stat)
        for influence in self.figure.influences:
            if influence.stat == stat and influence.from_turn <= self.board.turn:
                value = value + influence.add if influence.becomes is None else influence.becomes
        value = self._in_surroundings(stat, value, ignoring)
        if any(stat in each.halves for each in self.figure.restraints):
            value = ceil(value / 2)
        return 0 if stat == "dodge" and self.has("stunned") else max(value, 0)

    def _in_surroundings(self, stat: Stat, value: int, ignoring: Collection[str]) -> int:
        """Return what a trap, gravity and clinging terrain leave of a stat. Halves are rounded up (p. 11)."""
        if trapped := self.figure.trapped:
            value = ceil(value / 2) if stat in trapped.predicament.halves else value
            value = min(value, trapped.predicament.at_most.get(stat, value))
        if stat != "speed":
            return value
        for terrain in self.terrains:
            if terrain.gravity and terrain.id not in ignoring:
                value = ceil(value * terrain.gravity.percent / 100)
        return value - sum(self.figure.patches.values())

    def _on_the_sheet(self, stat: Stat) -> int:
        """Return a stat as the wound tracks give it, before influences."""
        figure = self.figure
        if figure.mounted and figure.mount and (track := figure.mount.tracks.get(stat)):
            return track[min(figure.crossed.get("mount", 0), len(track) - 1)]
        if stat == "dodge" and figure.flying and "flight-dodge" in figure.tracks:
            stat = "flight-dodge"
        if not (track := figure.tracks.get(stat)):
            return 0
        location = _LOCATION_OF[stat]
        # A model that wakes goes on with the box that felled it (p. 21). A lost limb has no stat left.
        if location not in VITAL and not self.boxes_left(location) and location in self.disabled:
            return 0
        crossed = figure.crossed.get(location, 0)
        if crossed and self.knack("ignores-pain"):
            crossed -= 1
        return track[min(crossed, len(track) - 1)]


def fighters(rules: Rules, board: Tabletop) -> list[Fighter]:
    """Return every model in the game, fielded or not, in the order of their teams' rosters."""
    return [Fighter(rules, board, id_) for id_ in sorted(board.models, key=lambda id_: board.models[id_].position)]


def terrains_in_play(rules: Rules, board: Tabletop) -> list[Terrain]:
    """Return the board's terrain, less any whose definition a correction has undone."""
    return [rules.terrains[id_] for id_ in board.terrains if id_ in rules.terrains]
