"""The disability tables, and moving their dice with Heroic Experience (pp. 89-90)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from cliffhanger.campaigns.rules.command import Command, Draw, FaultsAndWarnings, refuse
from cliffhanger.campaigns.rules.facts import Fact, first
from cliffhanger.campaigns.rules.records import Appearance
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.faults import Fault, invalid
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.advancement import TraitsGained
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES, row_for
from cliffhanger.games.fantastic_worlds.rules.models import GameContext, Model, model_of
from cliffhanger.games.fantastic_worlds.rules.records import HEROIC, Character, Injury, mark_has_history
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.rules.sheets import STATS_AT
from cliffhanger.games.fantastic_worlds.rules.spending import RollingCommand, check_funds, payment
from cliffhanger.games.fantastic_worlds.rules.traits import Gain
from cliffhanger.schemas.fantastic_worlds.book import Effect, TableRow
from cliffhanger.schemas.fantastic_worlds.injuries import InjuryTable, RollModifier
from cliffhanger.schemas.fantastic_worlds.values import Location, Stat

InjuryKey = tuple[int, int, Location]


def must_roll(model: Model, location: Location) -> bool:
    """Return whether a model that lost this location must roll on the Disability Table."""
    return model.grade > 1 and (not model.robot or (model.sentient and location == "head"))


def table_row(rules: Rules, table: InjuryTable, location: Location, result: int) -> TableRow:
    """Return the row for a result on the Disability Table, or on a location's table of permanent injuries."""
    # The book has no table for wings, so they use the rows of the legs.
    name = table if table == "disability" else "legs" if location == "wings" else location
    row = row_for(rules.tables[name].rows, result)
    assert row is not None  # `require_whole` has checked each face.
    return row


class InjuryOpened(Fact):
    """A model lost a location, and must roll for it."""

    kind: Literal["injury.opened"] = "injury.opened"
    deferrable = True
    injury: InjuryKey

    def apply(self, state: State, seq: int) -> State:
        origin, character, location = self.injury
        team = state.need(Character, character).team
        game = state.get(Appearance, origin, team)
        opened = Injury(
            origin, character, location, list(STATS_AT).index(location), team, game.ordinal if game else None
        )
        return mark_has_history(state, team).put(opened)


def _waiting(state: State, key: InjuryKey, table: InjuryTable, *, rolled: bool) -> Injury:
    """Return the injury, or raise `Refusal` unless it is pending at this step of this table."""
    injury = state.need(Injury, *key)
    if (injury.status, injury.table, injury.die is not None) != ("pending", table, rolled):
        raise refuse("wrong-table", f"The injury is not at this step of the {table} table.")
    return injury


class InjuryRolled(Fact):
    """A die was rolled for an injury, and has yet to be accepted."""

    kind: Literal["injury.rolled"] = "injury.rolled"
    injury: InjuryKey
    table: InjuryTable
    die: int

    def apply(self, state: State, seq: int) -> State:
        return state.change(_waiting(state, self.injury, self.table, rolled=False), **{f"{self.table}_die": self.die})


class RollAccepted(Fact):
    """An injury's roll was accepted. That settles the injury, unless the result calls for the permanent table."""

    kind: Literal["injury.accepted"] = "injury.accepted"
    injury: InjuryKey
    table: InjuryTable
    modifier: int
    effect: Effect
    games_out: int

    def apply(self, state: State, seq: int) -> State:
        return state.change(
            _waiting(state, self.injury, self.table, rolled=True),
            status="pending" if self.effect == "permanent-roll" else "settled",
            effect=self.effect,
            games_out=self.games_out,
            **{f"{self.table}_modifier": self.modifier},
        )


class ModelSidelined(Fact):
    """A model must miss some games. `stacking` says how they combine with games that it must already miss."""

    kind: Literal["model.sidelined"] = "model.sidelined"
    character: int
    games: int
    stacking: Literal["longest", "sum"]

    def apply(self, state: State, seq: int) -> State:
        character = state.need(Character, self.character)
        games = character.games_out + self.games if self.stacking == "sum" else max(character.games_out, self.games)
        return mark_has_history(state, character.team).change(character, games_out=games)


def injury_effects(rules: Rules, character: int, location: Location, row: TableRow) -> Iterator[Fact]:
    """Yield the facts that a row of an injury table inflicts on a model."""
    if row.effect == "out":
        yield ModelSidelined(character=character, games=row.games_out, stacking=rules.house.games_out)
    elif row.effect and (stats := stats_lowered(rules, location, row.effect)):
        yield TraitsGained(character=character, gains=(Gain(source="injury", name=row.effect, choices=stats),))


def stats_lowered(rules: Rules, location: Location, effect: Effect | None) -> tuple[Stat, ...]:
    """Return the stats that an effect on this location lowers for good. There are none unless it lasts."""
    if effect not in ("minus-one", "halved", "set-to-one"):
        return ()
    return STATS_AT["wings"] if location == "wings" else tuple(rules.tables[location].stats)


def described(row: TableRow, location: Location) -> str:
    """Return a row's text for a location. Wings use the rows of the legs, with their own stats named."""
    return row.text.replace("DODGE and SPEED", "FLIGHT and FLIGHT/DODGE") if location == "wings" else row.text


class InjuryCommand(Command[Rules]):
    """The base of the commands that act on one pending injury."""

    injury: InjuryKey

    def numbers_to_load(self) -> Iterable[int]:
        return self.injury[:2]

    def authorise(self, ctx: GameContext) -> None:
        ctx.require_owner(ctx.state.need(Injury, *self.injury).team)

    def settles(self) -> Fact:
        return InjuryOpened(injury=self.injury)

    def check_modifier(self, ctx: GameContext, modifier: int, die: int | None) -> Iterator[Fault]:
        if die is not None and not 1 <= die + modifier <= SIDES:
            detail = f"A roll of {die} can be moved by {1 - die} to +{SIDES - die}, to stay within 1 to {SIDES}."
            yield invalid("modifier-out-of-range", detail, "/modifier", citations.INJURIES)
        team = ctx.state.need(Injury, *self.injury).team
        yield from check_funds(
            ctx.state, team, HEROIC, abs(modifier), f"Moving the roll by {modifier:+}", citations.INJURIES
        )

    def acceptance_facts(self, ctx: GameContext, die: int, modifier: int, cost: int) -> Iterator[Fact]:
        """Yield the facts of accepting a die with a modifier: the result, the payment and the effect on the model."""
        injury = ctx.state.need(Injury, *self.injury)
        row = table_row(ctx.rules, injury.table, injury.location, die + modifier)
        effect = row.effect or "no-effect"
        yield RollAccepted(
            injury=self.injury, table=injury.table, modifier=modifier, effect=effect, games_out=row.games_out
        )
        name = model_of(ctx, injury.character).name
        reason = f"{name}: {injury.table} roll for the {injury.location} moved from {die} to {die + modifier}"
        episode = injury.origin if injury.ordinal else None
        yield from payment(injury.team, HEROIC, cost, "injury", reason, citations.INJURIES, injury.character, episode)
        yield from injury_effects(ctx.rules, injury.character, injury.location, row)

    def summary(self, ctx: GameContext, facts: Sequence[Fact]) -> str:
        injury = ctx.state.need(Injury, *self.injury)
        rolled, accepted = first(InjuryRolled, facts), first(RollAccepted, facts)
        die = rolled.die if rolled else injury.die or 0
        table = "Disability Table" if injury.table == "disability" else "permanent damage table"
        name, verb = model_of(ctx, injury.character).name, "rolled" if rolled else "accepted the"
        line = f"{name} {verb} {die} on the {table} for the {injury.location}"
        if accepted is None:
            return f"{line}."
        moved = f", moved to {die + accepted.modifier}" if accepted.modifier else ""
        row = table_row(ctx.rules, injury.table, injury.location, die + accepted.modifier)
        return f"{line}{moved}. {described(row, injury.location)}."


_SETTLED = Fault("injury-settled", "This injury has been settled.", citations.INJURIES)


class RollInjury(InjuryCommand, RollingCommand):
    """Roll for an injury. If a `modifier` is given, the roll is also accepted."""

    kind: Literal["injury.rolled"] = "injury.rolled"
    modifier: RollModifier | None = None

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        injury = ctx.state.need(Injury, *self.injury)
        if injury.status == "settled":
            yield _SETTLED
        elif injury.die is not None:
            yield Fault(
                "already-rolled",
                f"The die shows {injury.die}. Accept it, with or without a modifier.",
                citations.INJURIES,
            )
        elif self.modifier:
            yield from self.check_modifier(ctx, self.modifier, self.die if ctx.rules.house.modify_after_roll else None)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        injury = ctx.state.need(Injury, *self.injury)
        occasion = injury.ordinal or f"grant-{injury.origin}"
        die = draw.roll(SIDES, injury.table, injury.character, occasion, injury.location).value
        yield InjuryRolled(injury=self.injury, table=injury.table, die=die)
        if self.modifier is not None:
            moved = min(max(die + self.modifier, 1), SIDES) - die
            # Where points must be staked before the roll, all of them are spent, even those that the die did not need.
            yield from self.acceptance_facts(
                ctx, die, moved, abs(moved if ctx.rules.house.modify_after_roll else self.modifier)
            )


class AcceptRoll(InjuryCommand):
    """Accept an injury's die, paying Heroic Experience for any modifier."""

    kind: Literal["injury.accepted"] = "injury.accepted"
    modifier: RollModifier = 0

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        injury = ctx.state.need(Injury, *self.injury)
        if injury.status == "settled":
            yield _SETTLED
        elif injury.die is None:
            yield Fault("not-rolled", "Roll for this injury first.", citations.INJURIES)
        elif self.modifier:
            if not ctx.rules.house.modify_after_roll:
                detail = "In this campaign a modifier is declared with the roll, before the die is seen."
                yield Fault("modifier-not-allowed", detail, citations.INJURIES, "/modifier", waivable=True)
            yield from self.check_modifier(ctx, self.modifier, injury.die)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        return self.acceptance_facts(
            ctx, ctx.state.need(Injury, *self.injury).die or 0, self.modifier, abs(self.modifier)
        )
