"""Puts models down and credits their takedowns (p. 91), and withdraws both when a fall is taken back.

A model that is down keeps a `Felling` for each reason why. It is up again when the last of them has ended.
"""

from collections.abc import Iterable

from cliffhanger.games.fantastic_worlds.rules.live.fighters import VITAL, Fighter, TabletopPlay, fighters
from cliffhanger.schemas.fantastic_worlds.live.board import Condition, Culprit, Downed, Felling
from cliffhanger.schemas.fantastic_worlds.live.tracking import SetModel, Wound

PAGE = 91
FELLING: tuple[Condition, ...] = ("killed", "unconscious")
HORDE = "horde"
OTHER = "other"


def culprit(play: TabletopPlay, victim: Fighter, by: Fighter | None) -> Culprit | None:
    """Return whom to credit for harming the victim.

    A fall, a crash or a card is credited to nobody. The team is guessed only for harm that was set by hand.
    """
    guess = _sole_foe(play, victim) if isinstance(play.step, Wound | SetModel) else None
    team = by.figure.team_id if by else guess
    if team is None or victim.figure.team_id in (None, team) or victim.figure.inanimate:
        return None
    return Culprit(team_id=team, model_id=by.id if by else None)


def _sole_foe(play: TabletopPlay, victim: Fighter) -> str | None:
    """Return the only team that can have downed the victim, allies aside, or None if that is in doubt.

    A creature that is still up leaves it in doubt.
    """
    allies = {id_ for id_, party in play.board.teams.items() if victim.sides_with(party)}
    present = (each for each in fighters(play.rules, play.board) if each.figure.fielded and not each.figure.inanimate)
    foes = {each.figure.team_id for each in present if each.party or not each.down} - allies - {victim.figure.team_id}
    return foes.pop() if len(foes) == 1 else None


def fell(play: TabletopPlay, victim: Fighter, felling: Felling, by: Fighter | None = None) -> None:
    """Give the victim the felling's condition, and credit the takedown."""
    account_for(victim, but=felling.cause)
    victim.figure.fellings.append(felling)
    credit(play, victim, [felling], culprit(play, victim, by))
    victim.set_condition(felling.condition)


def credit(play: TabletopPlay, victim: Fighter, fellings: Iterable[Felling], to: Culprit | None) -> None:
    """Credit the victim's new fellings to a team. It has one takedown of a model at most, and none for the dead."""
    if to is None:
        return
    takedowns = play.board.teams[to.team_id].takedowns
    for felling in fellings:
        earlier = [each for each in victim.figure.fellings if each is not felling]
        if _credited_to(to.team_id, earlier):
            felling.credited = to
        elif all(each.id != victim.id for each in takedowns) and all(each.condition != "killed" for each in earlier):
            felling.credited = to
            takedowns.append(Downed(id=victim.id, by=to.model_id))


def account_for(victim: Fighter, but: str | None = None) -> None:
    """Give a felling to each condition that has none, as on a board that an older release stored."""
    figure = victim.figure
    for condition in FELLING:
        if victim.has(condition) and all(each.condition != condition for each in figure.fellings):
            causes = [*(part for part in victim.lost if part in VITAL), *([HORDE] if twice_wounded(victim) else [])]
            causes = [cause for cause in causes if cause != but] or [OTHER]
            figure.fellings += [Felling(condition=condition, cause=cause) for cause in causes]


def wounds_of(victim: Fighter) -> int:
    """Return how many of a model's own boxes are crossed off."""
    return sum(boxes for part, boxes in victim.figure.crossed.items() if part != "mount")


def twice_wounded(victim: Fighter) -> bool:
    """Return whether the model is one of a horde, and has the wounds that remove it (p. 26)."""
    return victim.figure.horde and wounds_of(victim) > 1


def healed(victim: Fighter) -> list[Felling]:
    """Return the fellings whose wounds the model no longer has."""
    return [each for each in victim.figure.fellings if not _still_holds(victim, each)]


def _still_holds(victim: Fighter, felling: Felling) -> bool:
    if felling.cause == HORDE:
        return twice_wounded(victim) and wounds_of(victim) >= felling.wounds
    return felling.cause == OTHER or felling.cause in victim.lost


def end(victim: Fighter, fellings: list[Felling]) -> None:
    """End fellings that did happen, as treatment does. Their takedowns stand."""
    for felling in fellings:
        if felling.credited:
            let_stand(victim, felling.credited.team_id)
    _remove(victim, fellings)


def take_back(play: TabletopPlay, victim: Fighter, fellings: list[Felling]) -> None:
    """End fellings that never happened, and withdraw each takedown that rested on them alone."""
    _remove(victim, fellings)
    for team in sorted({each.credited.team_id for each in fellings if each.credited}):
        party, others = play.board.teams[team], _credited_to(team, victim.figure.fellings)
        for downed in [each for each in party.takedowns if each.id == victim.id]:
            if others:
                downed.by = others[0].model_id or downed.by
            else:
                party.takedowns.remove(downed)
                play.tell("takedown-withdrawn", f"{party.name} did not take {victim.name} down.", PAGE, victim.id)


def let_stand(victim: Fighter, team: str) -> None:
    """Make a team's takedown of the victim final, whatever is later taken back."""
    for felling in victim.figure.fellings:
        if felling.credited and felling.credited.team_id == team:
            felling.credited = None


def _credited_to(team: str, fellings: Iterable[Felling]) -> list[Culprit]:
    return [each.credited for each in fellings if each.credited and each.credited.team_id == team]


def _remove(victim: Fighter, fellings: list[Felling]) -> None:
    figure = victim.figure
    figure.fellings = [each for each in figure.fellings if all(each is not ended for ended in fellings)]
    for condition in {each.condition for each in fellings} - {each.condition for each in figure.fellings}:
        victim.set_condition(condition, False)
