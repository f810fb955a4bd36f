"""A build as a team builder shows it: its sheet, its points, and what it might take."""

from collections.abc import Iterator
from dataclasses import replace

from cliffhanger.games.fantastic_worlds.rules.legality import (
    check_area,
    flaws_taken,
    points_built,
    points_in,
    sheet_warnings,
)
from cliffhanger.games.fantastic_worlds.rules.lists import (
    OPEN_AREAS,
    listing,
    options_of,
    upgradable_weapons,
)
from cliffhanger.games.fantastic_worlds.rules.models import Model
from cliffhanger.games.fantastic_worlds.rules.traits import Gain, companions, with_gains
from cliffhanger.games.fantastic_worlds.rules.weapons import printed_lines
from cliffhanger.games.fantastic_worlds.views.teams import sheet_view
from cliffhanger.schemas.fantastic_worlds.appraisals import Appraisal, Offer, Tally
from cliffhanger.schemas.fantastic_worlds.book import Ability, Archetype, Option, PrintedSheet
from cliffhanger.schemas.fantastic_worlds.builds import LEADER_GRADE, AbilityIn
from cliffhanger.schemas.fantastic_worlds.teams import RosterEntry

_LEVELS_WHERE_UNKNOWN = 4


def appraisal_view(model: Model, *, with_offers: bool) -> Appraisal:
    """Return a build's sheet and points and, if `with_offers`, the abilities that it might take."""
    base = model.base if isinstance(model.base, Archetype) else None
    return Appraisal(
        character=sheet_view(model, "", "", sheet_warnings(model)),
        may_lead=model.grade == LEADER_GRADE,
        points=Tally(used=points_built(model), limit=base.points.value, source=base.points.source) if base else None,
        areas=dict(_areas(model, base)) if base else {},
        may_vouch=base is not None and not base.list_complete,
        offers=list(_offers(model)) if with_offers and not model.character.pregen else [],
    )


def _areas(model: Model, archetype: Archetype) -> Iterator[tuple[str, Tally]]:
    for name, area in archetype.areas.items():
        breaches = [breach.advice() for breach in check_area(model, name)]
        yield name, Tally(used=points_in(model, name), limit=area.max.value, source=area.max.source, breaches=breaches)
    yield "virtue-flaw", Tally(used=flaws_taken(model), limit=archetype.flaws.value, source=archetype.flaws.source)


def _offers(model: Model) -> Iterator[Offer]:
    """Yield what the model might take. It does not depend on what is ticked, so a form's lines stay put."""
    abilities_and_weapons, bare = model.rules.abilities_and_weapons, replace(model, traits=())
    features = [ability for ability in abilities_and_weapons.values() if ability.unlocks]
    opened = with_gains(bare, [Gain(source="build", name=feature.id) for feature in features])
    openers = {name: feature for feature in features for name in feature.unlocks}
    for name in dict.fromkeys([*(name for name, _, _ in options_of(bare)), *abilities_and_weapons]):
        ability = abilities_and_weapons[name]
        opener = None if listing(bare, ability).option else openers.get(name)
        weapons: list[str | None] = (
            [*upgradable_weapons(bare, ability, vouched=True)] if ability.upgrades_weapon else []
        )
        held = [each.weapon for each in model.holdings if each.ability.id == name]
        possible = _is_possible(bare, ability)
        for weapon in dict.fromkeys([*(weapons or [None]), *held] if possible else held):
            yield _offer(opened, ability, weapon, opener, possible=possible)


def _is_possible(model: Model, ability: Ability) -> bool:
    """Return whether to offer an ability. Lucky's flaws and mounts are left out, since they are offered as choices."""
    weapon = model.rules.weapons.get(ability.id)
    unsold = weapon is not None and weapon.cost is None and listing(model, ability).option is None
    for_robots = ability.requires.robot and not model.robot
    return not (ability.retired or unsold or for_robots or ability.area in ("lucky-flaw", "mount"))


def _offer(model: Model, ability: Ability, weapon: str | None, opener: Ability | None, *, possible: bool) -> Offer:
    line = listing(model, ability)
    option, as_weapon = line.option, model.rules.weapons.get(ability.id)
    step = line.levels_per_purchase
    fits = weapon is None or weapon in upgradable_weapons(model, ability)
    return Offer(
        id=ability.id,
        weapon=weapon,
        name=f"{ability.name} for the {model.rules.abilities_and_weapons[weapon].name}" if weapon else ability.name,
        effect=ability.effect,
        area=opener.area if opener else line.area,
        cost=line.points(step),
        levels=list(range(step, max(step, _highest(model, ability, option)) + 1, step)),
        choices=companions(model, ability) if ability.requires.companion else ability.choices,
        one_choice=bool(ability.grants_one_of),
        listed=possible and fits and (option is not None or ability.area in OPEN_AREAS),
        opened_by=opener.name if opener else None,
        assumed=option is not None and "assumed" in (option.source, option.max_source, option.cost_source),
        lines=printed_lines(model.rules, as_weapon) if as_weapon else [],
    )


def _highest(model: Model, ability: Ability, option: Option | None) -> int:
    if not ability.levelled:
        return 1
    if option and ability.id not in model.rules.weapons and model.rules.enforces(option.max_source or option.source):
        return option.max
    if option is None and ability.max_vouched:
        return ability.max_vouched
    return ability.max_level or max(_LEVELS_WHERE_UNKNOWN, option.max if option else 1)


def build_view(model: Model, public_id: str) -> RosterEntry:
    """Return the build that would make this model again."""
    character = model.character
    return RosterEntry(
        id=public_id,
        name=character.name,
        archetype=None if character.pregen else character.archetype,
        pregen=character.pregen,
        sheet=PrintedSheet.model_validate_json(character.sheet) if character.sheet else None,
        leader=character.leader,
        abilities=[] if character.pregen else list(_lines(model)),
    )


def _lines(model: Model) -> Iterator[AbilityIn]:
    """Yield the abilities of a model's build.

    One that came with another is left out, unless it has choices of its own.
    """
    bought = [held for held in model.holdings if held.bought]
    brought = {
        held.ability.id: [name for name in companions(model, held.ability) if name in model.held_ids] for held in bought
    }
    chosen = {choice for held in bought for choice in held.choices}
    for held in model.holdings:
        name = held.ability.id
        if (held.bought or not chosen.issuperset(held.choices)) and all(name not in each for each in brought.values()):
            choices = brought.get(name) or list(held.choices)
            yield AbilityIn(id=name, level=held.level, weapon=held.weapon, choices=choices, vouched=held.vouched)
