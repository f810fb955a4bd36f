"""What an organiser gives for nothing: a model, an item, an ability or an injury."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from cliffhanger.campaigns.rules.command import Command, Draw, FaultsAndWarnings
from cliffhanger.campaigns.rules.facts import Fact
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.core.faults import Fault, Refusal, invalid
from cliffhanger.games.fantastic_worlds.rules.advancement import TraitsGained, check_alive, fault_or_warning
from cliffhanger.games.fantastic_worlds.rules.builds import joined_fact
from cliffhanger.games.fantastic_worlds.rules.equipment import check_item, item_gained
from cliffhanger.games.fantastic_worlds.rules.injuries import InjuryOpened, injury_effects, table_row
from cliffhanger.games.fantastic_worlds.rules.legality import check_fit
from cliffhanger.games.fantastic_worlds.rules.models import GameContext, model_of
from cliffhanger.games.fantastic_worlds.rules.records import Character
from cliffhanger.games.fantastic_worlds.rules.recruiting import check_newcomer
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules, look_up
from cliffhanger.games.fantastic_worlds.rules.traits import Gain, gains_for, with_gains
from cliffhanger.schemas.common import Reason, RuleId
from cliffhanger.schemas.fantastic_worlds.builds import AbilityIn, CharacterIn
from cliffhanger.schemas.fantastic_worlds.values import D10, Location


class Grant(Command[Rules]):
    """The base of the commands by which an organiser gives a team something for nothing."""

    audit_code = "grant"
    team: int
    reason: Reason

    def numbers_to_load(self) -> Iterable[int]:
        return (self.team,)

    def gift(self, ctx: GameContext) -> str:
        """Return what is given, in words, for the journal's summary."""
        raise NotImplementedError

    def summary(self, ctx: GameContext, facts: Sequence[Fact]) -> str:
        return f"{ctx.state.need(Team, self.team).name} was granted {self.gift(ctx)}. {self.reason}"


class GrantModel(Grant):
    """Give a team a model, outside play."""

    kind: Literal["character.granted"] = "character.granted"
    character: CharacterIn

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        return check_newcomer(ctx, self.team, self.character)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        yield joined_fact(ctx.rules, self.character, self.team, draw.number())

    def gift(self, ctx: GameContext) -> str:
        return joined_fact(ctx.rules, self.character).name


class GrantItem(Grant):
    """Give a team an item, outside play."""

    kind: Literal["item.granted"] = "item.granted"
    item: RuleId

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        ctx.state.need(Team, self.team)
        return check_item(ctx, self.team, self.item)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        yield item_gained(ctx, self.team, self.item, draw)

    def gift(self, ctx: GameContext) -> str:
        return ctx.rules.equipment[self.item].name


class GrantToModel(Grant):
    """The base of the grants that go to one of the team's models."""

    character: int

    def check_recipient(self, ctx: GameContext) -> Iterator[Fault]:
        team, character = ctx.state.need(Team, self.team), ctx.state.get(Character, self.character)
        if character is None or character.team != self.team:
            raise Refusal(invalid("unknown-character", f"{team.name} has no such model.", "/character_id"))
        return check_alive(character, "/character_id")


class GrantAbility(GrantToModel):
    """Give a model an ability. It need not be on the model's list, uses no points, and does not forfeit a jump."""

    kind: Literal["ability.granted"] = "ability.granted"
    ability: AbilityIn

    def _gains(self, ctx: GameContext) -> tuple[Gain, ...]:
        return tuple(gains_for(model_of(ctx, self.character), self.ability, "grant"))

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        yield from self.check_recipient(ctx)
        if isinstance(found := look_up(ctx.rules.abilities_and_weapons, self.ability.id, "ability", "/ability"), Fault):
            yield found
            return
        after = with_gains(model_of(ctx, self.character), self._gains(ctx))
        for held in after.holdings:
            if held.ability.id == self.ability.id:
                yield from (fault_or_warning(breach, "/ability") for breach in check_fit(after, held))

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        yield TraitsGained(character=self.character, gains=self._gains(ctx))

    def gift(self, ctx: GameContext) -> str:
        return f"{ctx.rules.abilities_and_weapons[self.ability.id].name} for {model_of(ctx, self.character).name}"


class GrantInjury(GrantToModel):
    """Give a model an injury: the result `roll` on its location's table, or else one that is still to be rolled for."""

    kind: Literal["injury.granted"] = "injury.granted"
    location: Location
    roll: D10 | None = None

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        yield from self.check_recipient(ctx)
        model = model_of(ctx, self.character)
        if ctx.state.need(Team, self.team).kind == "gamemaster":
            yield invalid("gamemaster-team", "A gamemaster's models take no lasting injuries.", "/injury")
        if self.location not in model.sheet.dr:
            yield invalid("unknown-location", f"{model.name} has no {self.location}.", "/injury/location")

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        if self.roll is None:
            return [InjuryOpened(injury=(draw.number(), self.character, self.location))]
        return injury_effects(
            ctx.rules, self.character, self.location, table_row(ctx.rules, "permanent", self.location, self.roll)
        )

    def gift(self, ctx: GameContext) -> str:
        return f"an injury to the {self.location} of {model_of(ctx, self.character).name}"
