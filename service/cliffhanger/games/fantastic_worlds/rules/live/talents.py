"""Works out what a model's abilities and its team's equipment add to a roll, from their data and never their ids."""

from collections.abc import Collection, Iterable, Sequence

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.models import Holding
from cliffhanger.schemas.fantastic_worlds.book import Ability, Entry, Item
from cliffhanger.schemas.fantastic_worlds.effects import Circumstance, Cue, CueMoment, Modifies, Situational
from cliffhanger.schemas.live import Term

_BY_HAND = {"wounded-by-hand", "friend-wounded-by-hand"}


def term_of(entry: Entry, value: int) -> Term:
    """Return a term that bears the name and page of an ability or item."""
    return Term(label=entry.name, value=value, page=entry.page)


def terms_if(*candidates: tuple[object, str, int, int | None]) -> list[Term]:
    """Return a term for each (condition, label, value, page) whose condition holds and whose value is not 0."""
    return [Term(label=label, value=value, page=page) for holds, label, value, page in candidates if holds and value]


def other_modifier(modifier: int) -> list[Term]:
    """Return the term for a modifier that the players add for reasons of their own, or no term for 0."""
    return terms_if((True, "Other", modifier, None))


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def bonuses(
    holdings: Iterable[Holding],
    targets: Collection[str],
    circumstances: Collection[Circumstance],
    *,
    weapon: str | None = None,
    items: Iterable[Item] = (),
) -> list[Term]:
    """Return the terms that abilities and items add to any of `targets` in these circumstances."""

    def holds(change: Situational) -> bool:
        met = change.needs is not None and all(need in circumstances for need in change.needs)
        return met and change.target in targets and (not change.weapons or weapon in change.weapons)

    sources: list[tuple[Entry, list[Situational], int]] = [
        *((held.ability, held.ability.modifies.situational, held.level) for held in holdings),
        *((item, item.situational, 1) for item in items),
    ]
    return [term_of(entry, each.add * level) for entry, changes, level in sources for each in filter(holds, changes)]


def use_items(play: TabletopPlay, fighter: Fighter, ids: Sequence[str]) -> list[Item]:
    """Mark the team's items with these ids as used, and return their definitions.

    Each kind is returned once, since two of a kind are no better than one.
    """
    held, found = fighter.party.equipment if fighter.party else {}, {}
    for index, id_ in enumerate(ids):
        if id_ not in held or (held[id_].one_use and held[id_].used):
            detail = f"The team of {fighter.name} holds no such item."
            raise Refusal(invalid("not-held", detail, f"/equipment_ids/{index}"))
        held[id_].used = True
        if item := play.rules.equipment.get(held[id_].item):
            found[item.id] = item
    return list(found.values())


def immune(fighter: Fighter, ability: Ability) -> bool:
    """Return whether one of the model's abilities makes it immune to `ability`."""
    return any(ability.id in held.ability.modifies.immune_to for held in fighter.talents())


def cues_of(ability: Ability) -> list[Cue]:
    """Return an ability's cues. Its `reminds` are one, whose sentence is its `effect`."""
    moments = [moment for moment in ability.reminds if moment != "any"]
    return [*ability.cues, *([Cue(at=list(moments), text=ability.effect)] if moments else [])]


def players_must_apply(ability: Ability) -> bool:
    """Return whether the players must apply some of an ability themselves, even if the server rolls every die.

    They must apply all of it if its data describes no effect.
    """
    gives = ability.grants or ability.grants_one_of or ability.requires.companion
    silent = ability.modifies == Modifies() and not gives
    cued = ability.reminds or any(set(cue.at) - _BY_HAND for cue in ability.cues)
    return silent or bool(cued) or any(each.needs is None for each in ability.modifies.situational)


def reminder(ability: Ability, text: str | None = None) -> str:
    """Return an ability's name with a sentence for the players, which by default is its effect."""
    text = text or ability.effect
    return f"{ability.name}: {text}" if text else ability.name


def remind(play: TabletopPlay, moment: CueMoment, *fighters: Fighter) -> None:
    """Tell the cues that these models' abilities have for this moment. Models that share a cue share a line."""
    due: dict[tuple[str, int | None], dict[str, str]] = {}
    for fighter in fighters:
        for ability in (held.ability for held in fighter.holdings):
            for cue in (cue for cue in cues_of(ability) if moment in cue.at):
                due.setdefault((reminder(ability, cue.text), ability.page), {})[fighter.id] = fighter.name
    for (text, page), names in due.items():
        (first_id, first), *others = names.items()
        who = f"{first} and {counted(len(others), 'other')} have" if others else f"{first} has"
        play.tell("reminder", f"{who} {text}", page, first_id)
