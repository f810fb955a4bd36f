"""What a change of rules would mean for the teams as they stand."""

from collections.abc import Iterator

from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.state import CAMPAIGN, State
from cliffhanger.core.faults import Advice
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.animals import is_encounter_creature
from cliffhanger.games.fantastic_worlds.rules.legality import check_model
from cliffhanger.games.fantastic_worlds.rules.models import Model, model_with
from cliffhanger.games.fantastic_worlds.rules.records import Equipment, Trait, living
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.rules.weapons import weapons_of


def check_rule_change(state: State, old: Rules, new: Rules) -> Iterator[Advice]:
    """Yield a warning for each sheet, ability or item of an active team that the new rules would affect."""
    for team in (team for team in state.of(Team, CAMPAIGN) if team.status == "active"):
        for character in living(state, team.number):
            before, after = (model_with(rules, character, state.of(Trait, character.number)) for rules in (old, new))
            yield from _compare(team, before, after)
        for item in dict.fromkeys(held.item for held in state.of(Equipment, team.number)):
            if new.equipment[item].retired and not old.equipment[item].retired:
                yield Advice("retired", f"{team.name} keeps its {new.equipment[item].name}, which is now retired.")


def _compare(team: Team, before: Model, after: Model) -> Iterator[Advice]:
    if (before.sheet, before.grade, weapons_of(before)) != (after.sheet, after.grade, weapons_of(after)):
        yield Advice("sheet-changes", f"{team.name}: the sheet of {after.name} changes.")
    entries = ([model.archetype, *(held.ability for held in model.holdings)] for model in (before, after))
    for was, now in zip(*entries, strict=True):
        if was and now and now.retired and not was.retired:
            yield Advice("retired", f"{team.name}: {after.name} keeps {now.name}, which is now retired.")
    if team.kind == "player":
        yield from _newly_broken(team, before, after)


def _newly_broken(team: Team, before: Model, after: Model) -> Iterator[Advice]:
    """Yield a warning for each rule that a player's model would break, or assumed limit that it would pass, anew."""
    known = set(check_model(before))
    for breach in (breach for breach in check_model(after) if breach not in known):
        if not breach.warning:
            yield Advice("no-longer-legal", f"{team.name}: {breach.detail} The sheet stands as it is.", breach.rule)
        elif breach.warning == "assumed-limit":
            yield Advice("now-past-limit", f"{team.name}: {breach.detail}", breach.rule)
    if is_encounter_creature(after) and not is_encounter_creature(before):
        detail = f"{team.name} keeps {after.name}, but such a creature is now the gamemaster's."
        yield Advice("no-longer-legal", detail, citations.BUILDING)
