"""The steps that use a skill: the model's own, or one that a kit or an ability stands in for (pp. 69-77, 92)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.games.fantastic_worlds.rules.dice import beats
from cliffhanger.games.fantastic_worlds.rules.live import damage, hero_points, nerve, powers, rolls, talents, wounds
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_roll, on_the_table, require_part, weapon_named
from cliffhanger.games.fantastic_worlds.rules.live.powers import Usage
from cliffhanger.schemas.fantastic_worlds.book import Ability, Entry, Item
from cliffhanger.schemas.fantastic_worlds.effects import Circumstance, StandIn, Use
from cliffhanger.schemas.fantastic_worlds.live.combat import Treat, UseAbility
from cliffhanger.schemas.fantastic_worlds.values import Stat
from cliffhanger.schemas.live import Term

HEALING_PAGE = 73


def _skill_terms(
    fighter: Fighter, wanted: Callable[[Ability], bool], items: Sequence[Item], stat: Stat, seen: Sequence[Circumstance]
) -> list[Term] | None:
    """Return the terms of a skill's test, or None if the model has neither the skill nor a stand-in."""
    offers: list[tuple[Entry, StandIn | None]] = [
        *((held.ability, held.ability.modifies.stands_in) for held in fighter.talents()),
        *((item, item.stands_in) for item in items),
    ]
    aids = [
        (entry, aid)
        for entry, aid in offers
        if aid and any(wanted(fighter.rules.abilities_and_weapons[id_]) for id_ in aid.skills)
    ]
    terms = rolls.stat_terms(fighter, stat, seen, items)
    if any(wanted(held.ability) for held in fighter.talents()):
        return [*terms, *(talents.term_of(entry, aid.add) for entry, aid in aids if aid.add)]
    if not aids:
        return None
    entry, aid = max(aids, key=lambda each: each[1].brains)
    return [terms[0], talents.term_of(entry, aid.brains - terms[0].value), *terms[1:]]


def treat(play: TabletopPlay, step: Treat) -> str:
    """Roll to heal or repair one box of a model, or to cure its poison."""
    healer, patient = able_to_roll(play, step.model_id), on_the_table(play, step.target_id, "/target_id")
    knack = "repairs-robots" if patient.figure.robot else "heals"
    items = talents.use_items(play, healer, step.equipment_ids)
    terms = _skill_terms(healer, lambda ability: knack in ability.modifies.knacks, items, "brains", ())
    if terms is None or patient.figure.inanimate:
        raise play.refusal("no-such-ability", f"{healer.name} lacks the skill to treat {patient.name}.", HEALING_PAGE)
    _require_ailment(play, patient, step)
    brains = talents.total(terms)
    terms += talents.terms_if(
        (step.alien and not patient.machine, "Alien patient", ceil(brains / 2) - brains, HEALING_PAGE)
    )
    if not rolls.test(play, "test", healer, terms, f"to treat {patient.name}", HEALING_PAGE):
        return f"{healer.name} failed to treat {patient.name}."
    _note_extra_treatment(play, healer, patient)
    if step.location is None:
        patient.figure.poisoned = None
        return f"{healer.name} cured {patient.name} of poison."
    wounds.restore(play, patient, step.location, 1, HEALING_PAGE)
    return f"{healer.name} treated the {step.location} of {patient.name}."


def _note_extra_treatment(play: TabletopPlay, healer: Fighter, patient: Fighter) -> None:
    """Warn of a treatment that worked with no action to pay for it, and keep it for the game's end.

    It stands, as the table is right, but it can spare the patient the Disability Table (p. 89).
    """
    if any(warning.code in ("action-spent", "no-opening") for warning in play.warnings):
        patient.figure.extra_treatments += 1
        detail = f"{healer.name} treated {patient.name} with no action left, which can avoid the Disability Table."
        play.warn("extra-treatment", detail, HEALING_PAGE)


def _require_ailment(play: TabletopPlay, patient: Fighter, step: Treat) -> None:
    if patient.has("killed"):
        raise play.refusal("beyond-help", f"{patient.name} is dead.", wounds.PAGE, "/target_id")
    if step.location is not None:
        require_part(patient, step.location)
    if not (patient.figure.crossed.get(step.location) if step.location else patient.figure.poisoned):
        ailment = f"wound to the {step.location}" if step.location else "poison to cure"
        raise play.refusal("not-wounded", f"{patient.name} has no {ailment}.", HEALING_PAGE, "/location")


def use_ability(play: TabletopPlay, step: UseAbility) -> str:
    """Use an ability: make any roll that it calls for, and apply what follows."""
    usage, terms = _declare(play, step)
    fighter, ability, use = usage.user, usage.ability, usage.ability.modifies.use
    powers.begin(usage)
    hero_points.pay(play, fighter, step.hero_points + usage.power.hero_points, f"on {ability.name}")
    if use and use.roll == "target":
        results = [_test_target(replace(usage, targets=[target]), step, use) for target in usage.targets]
        worked = any(results)
    else:
        worked = use is None or _roll(usage, use, [*terms, *talents.other_modifier(step.modifier)])
        powers.follow(usage, worked)
    _tell_players(usage, worked)
    return f"{fighter.name} {'used' if worked else 'failed with'} {ability.name}."


def _declare(play: TabletopPlay, step: UseAbility) -> tuple[Usage, list[Term]]:
    """Check a use of an ability, and return it with the terms of the model's own roll."""
    fighter, ability = able_to_roll(play, step.model_id), play.rules.abilities_and_weapons[step.ability]
    use = ability.modifies.use
    if not (use or ability.modifies.power):
        raise Refusal(invalid("no-such-ability", f"{ability.name} is not used in a step of its own.", "/ability"))
    items = talents.use_items(play, fighter, step.equipment_ids)
    stat, seen = (use.stat, use.circumstances) if use else ("brains", [])
    terms = _skill_terms(fighter, lambda each: each.id == ability.id, items, stat, seen)
    if terms is None:
        raise Refusal(invalid("no-such-ability", f"{fighter.name} does not have {ability.name}.", "/ability"))
    if step.hero_points and not (use and use.takes_hero_points):
        raise Refusal(invalid("invalid-request", f"{ability.name} takes no Hero Points in this way.", "/hero_points"))
    usage = Usage(play, fighter, ability, _targets(play, step, fighter, ability), step.target_weapon)
    if step.target_weapon and usage.targets:
        arm = weapon_named(usage.target, step.target_weapon, "/target_weapon")
        if blows.Wielded(usage.target, arm).unarmed:
            raise Refusal(invalid("no-such-weapon", f"A {arm.name} cannot be handed over.", "/target_weapon"))
    blows.require_points(play, (fighter, step.hero_points + usage.power.hero_points))
    return usage, terms


def _targets(play: TabletopPlay, step: UseAbility, user: Fighter, ability: Ability) -> list[Fighter]:
    """Return the models that an ability is used on, or refuse the step if it lacks one to roll or one is immune."""
    use, read = ability.modifies.use, powers.fields_of(ability)
    resisted = use if use and use.roll != "own" else None
    if step.target_id is None and (resisted or (step.other_ids and "target_id" in read)):
        raise Refusal(invalid("invalid-request", f"{ability.name} needs a target.", "/target_id"))
    if step.other_ids and "other_ids" not in read:
        raise Refusal(invalid("invalid-request", f"{ability.name} takes no further models.", "/other_ids"))
    pointers = {step.target_id: "/target_id"} if step.target_id and "target_id" in read else {}
    for index, id_ in enumerate(step.other_ids):
        pointers.setdefault(id_, f"/other_ids/{index}")
    if resisted:
        return [_resisting(play, user, ability, resisted, id_, pointer) for id_, pointer in pointers.items()]
    return [on_the_table(play, id_, pointer) for id_, pointer in pointers.items()]


def _resisting(play: TabletopPlay, user: Fighter, ability: Ability, use: Use, id_: str, pointer: str) -> Fighter:
    """Return a model that rolls against an ability, or refuse the step if it cannot or is immune."""
    blows.opponents(play, user.id, id_)
    target = able_to_roll(play, id_, pointer)
    level = sum(held.level for held in user.holdings if held.ability.id == ability.id)
    fearless = use.stat == "guts" and not nerve.feels_fear(target)
    if talents.immune(target, ability) or fearless or (use.up_to_grade and target.figure.grade > level):
        raise play.refusal("immune", f"{ability.name} does nothing to {target.name}.", ability.page, pointer)
    return target


def _roll(usage: Usage, use: Use, terms: Sequence[Term]) -> bool:
    """Make the model's own test or an opposed roll, and return whether the ability works."""
    play, ability = usage.play, usage.ability
    if use.roll == "own":
        return rolls.test(play, "test", usage.user, terms, f"for {ability.name}", ability.page)
    theirs = rolls.stat_terms(usage.target, use.stat)
    return beats(rolls.opposed(play, usage.user, terms, usage.target, theirs, ability.page))


def _test_target(usage: Usage, step: UseAbility, use: Use) -> bool:
    """Make a target test against an ability, apply what follows, and return whether the ability worked."""
    play, target, ability = usage.play, usage.target, usage.ability
    modifiers = [*rolls.pips_term(-step.hero_points), *talents.other_modifier(step.modifier)]
    if use.panics:
        resisted = nerve.keeps_nerve(play, target, ability.page, *modifiers)
    else:
        resisted = rolls.stat_test(play, "test", target, use.stat, f"against {ability.name}", ability.page, *modifiers)
    if not resisted and use.ws is not None:
        damage.strike(play, target, use.ws, by=usage.user, page=ability.page)
    powers.follow(usage, not resisted)
    return not resisted


def _tell_players(usage: Usage, worked: bool) -> None:
    """Tell the ability's cues for this outcome or, if it works and nothing else follows, its effect."""
    ability = usage.ability
    texts = [cue.text for cue in ability.cues if ("used" if worked else "failed") in cue.at]
    if worked and not (texts or powers.effect_of(ability)):
        texts = [ability.effect]
    for text in texts:
        usage.play.tell("reminder", talents.reminder(ability, text), ability.page, usage.user.id)
