"""The steps in which a team finds a clue, does an act, spends Hero Points, uses an item or readies a weapon."""

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted, listed
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.live import hero_points, lasting, wounds
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import (
    able_to_act,
    on_the_table,
    require_part,
    team_named,
    weapon_named,
)
from cliffhanger.schemas.fantastic_worlds.book import Item
from cliffhanger.schemas.fantastic_worlds.episodes import Clue
from cliffhanger.schemas.fantastic_worlds.live.board import Influence, Party
from cliffhanger.schemas.fantastic_worlds.live.tracking import (
    MAX_ACTS,
    MAX_CLUES,
    Act,
    FindClue,
    LoseClue,
    ReadyWeapon,
    SpendHeroPoints,
    UseItem,
)


def find_clue(play: TabletopPlay, step: FindClue) -> str:
    party = team_named(play, step.team_id)
    check_clue(play, step.points, "/points")
    hold_clue(play, party, Clue(points=step.points, label=step.label))
    return f"{party.name} found {step.label or 'a clue'}, worth {step.points}."


def check_clue(play: TabletopPlay, points: int, pointer: str) -> None:
    """Refuse a clue that is worth more than the book's limit, unless that is waived."""
    most = play.rules.row("heroic-experience", "clue").limit
    if most is not None and points > most:
        play.forbid("over-clue-limit", f"No clue is worth more than {most} points.", citations.HEROIC.page, pointer)


def hold_clue(play: TabletopPlay, party: Party, clue: Clue) -> None:
    """Add a clue to a team's, or refuse the step if it holds the most that it can."""
    if len(party.clues) >= MAX_CLUES:
        raise play.refusal("limit-reached", f"A team holds {MAX_CLUES} clues at most.")
    party.clues.append(clue)
    lasting.gloat(play, party)


def lose_clue(play: TabletopPlay, step: LoseClue) -> str:
    """Take a clue from a team, and give it to another if the step names one. Only its last holder scores it (p. 91)."""
    party = team_named(play, step.team_id)
    clue = _clue_named(play, party, step)
    party.clues.remove(clue)
    what = f"{clue.label or 'a clue'}, worth {clue.points}"
    if step.to_team_id is None:
        return f"{party.name} lost {what}."
    receiver = team_named(play, step.to_team_id, "/to_team_id")
    if receiver is party:
        raise Refusal(invalid("invalid-target", f"{party.name} holds that clue already.", "/to_team_id"))
    hold_clue(play, receiver, clue)
    return f"{receiver.name} took {what}, from {party.name}."


def _clue_named(play: TabletopPlay, party: Party, step: LoseClue) -> Clue:
    alike = [clue for clue in party.clues if clue.points == step.points]
    matches = [clue for clue in alike if clue.label == step.label] or ([] if step.label else alike)
    if not matches:
        raise play.refusal("not-held", f"{party.name} holds no such clue.", pointer="/points")
    if any(clue != matches[0] for clue in matches):
        labels = listed(str(clue.label) for clue in matches)
        raise Refusal(invalid("invalid-request", f"label: Say which clue. {party.name} holds {labels}.", "/label"))
    return matches[0]


def act(play: TabletopPlay, step: Act) -> str:
    """Count one more heroic or villainous act for a team."""
    party = team_named(play, step.team_id)
    if party.acts >= MAX_ACTS:
        raise play.refusal("limit-reached", f"A team has {MAX_ACTS} acts in a game at most.")
    party.acts += 1
    return f"{party.name} has {counted(party.acts, 'act')} to its name."


def spend(play: TabletopPlay, step: SpendHeroPoints) -> str:
    """Spend Hero Points on something that the players resolve themselves."""
    party = team_named(play, step.team_id)
    if step.model_id is None:
        hero_points.require_team_points(play, party, step.points, "/points")
        party.hero_points -= step.points
    elif (fighter := on_the_table(play, step.model_id)).party is party:
        hero_points.pay(play, fighter, step.points, "at the table")
    else:
        raise Refusal(invalid("unknown-character", f"{fighter.name} is not of {party.name}.", "/model_id"))
    return f"{party.name} spent {counted(step.points, 'Hero Point')}."


def use_item(play: TabletopPlay, step: UseItem) -> str:
    """Mark an item of a team's equipment as used, and apply its effect."""
    party = next((party for party in play.board.teams.values() if step.equipment_id in party.equipment), None)
    if party is None:
        raise Refusal(invalid("not-held", "No team in this game holds such an item.", "/equipment_id"))
    gear = party.equipment[step.equipment_id]
    if gear.used and gear.one_use:
        raise play.refusal("item-used", f"That {gear.name} has been used up.", citations.EQUIPMENT.page)
    gear.used = True
    if item := play.rules.equipment.get(gear.item):
        _take_effect(play, item, step)
    return f"{party.name} used its {gear.name}."


def _take_effect(play: TabletopPlay, item: Item, step: UseItem) -> None:
    if not (item.heals or item.next_turn):
        play.tell("reminder", f"{item.name}: {item.effect}", item.page)
        return
    if step.model_id is None or (item.heals and step.location is None):
        wanted = "model_id and the location" if item.heals else "model_id"
        raise Refusal(invalid("invalid-request", f"{item.name} needs the {wanted} that it is for.", "/model_id"))
    fighter, turn = on_the_table(play, step.model_id), play.board.turn + 1
    if fighter.has("killed"):
        raise play.refusal("beyond-help", f"{fighter.name} is dead.", wounds.PAGE, "/model_id")
    if item.heals and step.location:
        require_part(fighter, step.location)
        wounds.restore(play, fighter, step.location, item.heals, item.page)
    fighter.figure.influences += [
        Influence(label=item.name, stat=stat, add=add, from_turn=turn, until_turn=turn, page=item.page)
        for stat, add in sorted(item.next_turn.items())
    ]


def ready_weapon(play: TabletopPlay, step: ReadyWeapon) -> str:
    """Reload, cool or pick up a model's weapon."""
    fighter = able_to_act(play, step.model_id)
    arm, page = weapon_named(fighter, step.weapon), citations.WEAPONS.page
    if arm.status in ("ready", "destroyed"):
        raise play.refusal("nothing-to-ready", f"The {arm.name} of {fighter.name} is {arm.status}.", page, "/weapon")
    if arm.status == "empty":
        if not arm.reloads:
            raise play.refusal("no-reloads", f"{fighter.name} has no reloads left for the {arm.name}.", page, "/weapon")
        arm.reloads -= 1
    done = {"empty": "reloaded", "overheated": "cooled", "dropped": "picked up"}[arm.status]
    arm.status = "ready"
    return f"{fighter.name} {done} the {arm.name}."
