"""Sentences for what a correction changes in the records that every game has."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.episodes import awaited_teams
from cliffhanger.campaigns.rules.finales import Awarded, Tale, ending_of, recipient_in
from cliffhanger.campaigns.rules.records import (
    Appearance,
    Attendance,
    Balance,
    Bye,
    Episode,
    Prize,
    Round,
    Settings,
    Stake,
    Storyline,
    Team,
    balance,
    teams_in,
)
from cliffhanger.campaigns.rules.rule_names import RuleNames
from cliffhanger.campaigns.rules.settings import ranking_of
from cliffhanger.campaigns.rules.state import Key, State
from cliffhanger.campaigns.rules.wording import Comparison, change_of, renaming
from cliffhanger.core.words import listed, possessive

_EPISODE_BECOMES = {
    "planned": "goes back to being unplayed",
    "pending": "has a result that waits to be confirmed",
    "retired": "is called off",
}
_ROUND_BECOMES = {"open": "is open, with no tables set", "paired": "is open, with its tables set"}
_DICE = {
    "server": "rolled by the server",
    "table": "thrown at the table",
    "either": "thrown or rolled, as players like",
}


def result_changes(change: Comparison[Any]) -> Iterator[str]:
    """Yield a sentence for each game that becomes played or unplayed, or has other winners."""
    episodes = _episodes_touched(change)
    for number in episodes:
        old, new = (ctx.state.get(Episode, number) for ctx in (change.before, change.after))
        were, are = (_winners(change, ctx.state, number) for ctx in (change.before, change.after))
        if new and new.status == "played":
            if not old or old.status != "played":
                yield f"{new.title} counts as played, and is won by {are}."
            elif were != are:
                yield f"The winner of {old.title} changes from {were} to {are}."
        elif old and new and old.status != new.status:
            yield f"{old.title} {_EPISODE_BECOMES[new.status]}."


def campaign_changes(change: Comparison[Any], rule_names: RuleNames) -> Iterator[str]:
    """Yield a sentence for each change to the settings, teams, storylines, rounds and the plans of games."""
    for old, new in change.edited(Settings):
        yield from _settings(old, new)
        yield from _ending(old, new)
        yield from _rules(json.loads(old.setup), json.loads(new.setup), rule_names)
        yield from _rules(json.loads(old.house_rules), json.loads(new.house_rules), rule_names)
    for kind in (Team, Storyline, Round, Episode, Prize):
        yield from (
            f"{change.name(kind, int(each.key[0]))} is no longer in the campaign." for each in change.removed(kind)
        )
        yield from (f"{change.name(kind, int(each.key[0]))} is back in the campaign." for each in change.added(kind))
    yield from _teams(change)
    yield from _storylines(change)
    yield from _honours(change)
    yield from _rounds(change)
    yield from _attendance(change)
    yield from _prizes(change)
    for number in _episodes_touched(change):
        if change.lasts(Episode, number):
            yield from _plan(change, number)


def balance_changes(change: Comparison[Any]) -> Iterator[str]:
    for team, ledger in sorted((held.team, held.ledger) for held in change.touched(Balance)):
        old, new = (balance(ctx.state, team, ledger) for ctx in (change.before, change.after))
        debt = ", which is a debt" if new < 0 else ""
        yield f"{possessive(change.team(team))} {ledger.title()} goes from {old} to {new}{debt}."


def _episodes_touched(change: Comparison[Any]) -> list[int]:
    return sorted(
        {*(each.number for each in change.touched(Episode)), *(each.episode for each in change.touched(Appearance))}
    )


def _winners(change: Comparison[Any], state: State, episode: int) -> str:
    return listed([change.team(part.team) for part in state.of(Appearance, episode) if part.victory] or ["nobody"])


def _settings(old: Settings, new: Settings) -> Iterator[str]:
    yield from renaming(old.name, new.name)
    if old.status != new.status:
        yield f"The campaign is {new.status}."
    if old.dice != new.dice:
        yield f"The dice are {_DICE[new.dice]}."
    if old.ruleset != new.ruleset:
        yield "The campaign uses another edition of the game's data."
    if old.ranking != new.ranking:
        yield f"The standings are ordered by {ranking.in_words() if (ranking := ranking_of(new)) else 'victories'}."


def _ending(old: Tale, new: Tale) -> Iterator[str]:
    was, now = ending_of(old), ending_of(new)
    if was is None or now is None:
        if was is not now:
            yield f"{old.name} is {'finished, and its table is fixed' if now else 'no longer finished'}."
        return
    if (was.seq, was.ranking, was.finalists) != (now.seq, now.ranking, now.finalists):
        yield f"The final table of {old.name} is worked out again."


def _honours(change: Comparison[Any]) -> Iterator[str]:
    """Yield the organiser's honours that come or go in the finales that last, whether alone or with a recipient."""
    before, after = map(_honours_in, (change.before, change.after))
    for tale in sorted(before.keys() & after.keys()):
        was, now = before[tale], after[tale]
        yield from (f"The honour {each.title} is taken back." for each in was if each not in now)
        yield from (f"The honour {each.title} is given again." for each in now if each not in was)


def _honours_in(ctx: RuleContext[Any]) -> dict[Key, list[Awarded]]:
    """Return the organiser's honours that each finale shows, by the key of its campaign or storyline."""
    tales = (each for each in ctx.state if isinstance(each, Settings | Storyline))
    return {
        tale.key: [each for each in ending.honours if recipient_in(ctx.state, ctx.engine, each.recipient)]
        for tale in tales
        if (ending := ending_of(tale))
    }


def _rules(old: Mapping[str, Any], new: Mapping[str, Any], names: RuleNames) -> Iterator[str]:
    for rule in sorted(old.keys() | new.keys()):
        was, now, name = old.get(rule), new.get(rule), names.of(rule)
        if not (rule in old and rule in new) and not (was or now):
            continue  # A rule that is newer than one side's has not changed while it is off.
        if not (isinstance(was, dict) or isinstance(now, dict)):
            yield from change_of(f"The rule on {name}", was, now)
        elif (was or None) != (now or None):
            yield f"The rules on {name} change."


def _teams(change: Comparison[Any]) -> Iterator[str]:
    for old, new in change.edited(Team):
        yield from renaming(old.name, new.name)
        if old.status != new.status:
            yield f"{old.name} is {new.status}."
        if old.seat != new.seat:
            yield f"{old.name} passes to another player."


def _storylines(change: Comparison[Any]) -> Iterator[str]:
    for old, new in change.edited(Storyline):
        yield from renaming(old.name, new.name)
        if old.status != new.status:
            yield f"{old.name} is {new.status}."
        yield from _ending(old, new)
        if old.synopsis != new.synopsis:
            yield f"The synopsis of {old.name} changes."


def _prizes(change: Comparison[Any]) -> Iterator[str]:
    for old, new in change.edited(Prize):
        yield from renaming(old.name, new.name)
        if old.status != new.status:
            yield f"{old.name} is {new.status}."
        if old.description != new.description:
            yield f"The description of {old.name} changes."
        if old.first_holder != new.first_holder:
            yield f"{old.name} is first held by {change.team(new.first_holder) if new.first_holder else 'nobody'}."
    states = change.before.state, change.after.state
    were, are = map(_stakes_in, states)
    for stake in sorted(were | are):
        number, episode = stake
        prize, title = change.name(Prize, number), change.name(Episode, episode)
        if (stake in were) != (stake in are):
            yield f"{prize} is {'again' if stake in are else 'no longer'} at stake in {title}."
        if stake in are and len({_winners(change, state, episode) for state in states}) > 1:
            yield f"{prize} is at stake in {title}, so it may change hands."


def _stakes_in(state: State) -> set[tuple[int, int]]:
    """Return each prize with a game that it is staked on. A dropped table's stake is kept, but counts for nothing."""
    stakes = (each for each in state if isinstance(each, Stake))
    return {(stake.prize, stake.episode) for stake in stakes if state.get(Episode, stake.episode)}


def _rounds(change: Comparison[Any]) -> Iterator[str]:
    for old, new in change.edited(Round):
        yield from renaming(old.name, new.name)
        yield from change_of(f"The date of {old.name}", old.date, new.date)
        yield from change_of(f"The grade limit of {old.name}", old.grade_limit, new.grade_limit)
        if old.status != new.status:
            yield f"{old.name} {_ROUND_BECOMES.get(new.status, f'is {new.status}')}."
        if old.scenario != new.scenario:
            yield f"The scenario of {old.name} changes."
        yield from _storyline_of(change, old.name, old.storyline, new.storyline)


def _attendance(change: Comparison[Any]) -> Iterator[str]:
    """Yield the changes to who comes to a round, and who sits it out."""
    for answer in change.touched(Attendance):
        old, new = (ctx.state.get(Attendance, *answer.key) for ctx in (change.before, change.after))
        if change.lasts(Round, answer.round) and (old and old.attending) != (new and new.attending):
            says = ("is coming to" if new.attending else "is not coming to") if new else "has not answered for"
            yield f"{change.team(answer.team)} {says} {change.name(Round, answer.round)}."
    for bye in change.touched(Bye):
        has = "has" if change.after.state.get(Bye, *bye.key) else "no longer has"
        yield f"{change.team(bye.team)} {has} a bye in {change.name(Round, bye.round)}."


def _plan(change: Comparison[Any], number: int) -> Iterator[str]:
    states = change.before.state, change.after.state
    old, new = (state.need(Episode, number) for state in states)
    yield from renaming(old.title, new.title)
    yield from change_of(f"The date of {old.title}", old.played_on, new.played_on)
    yield from change_of(f"The table of {old.title}", old.table_number, new.table_number)
    yield from _storyline_of(change, old.title, old.storyline, new.storyline)
    if old.write_up != new.write_up:
        yield f"The write-up of {old.title} {'changes' if new.write_up else 'is removed'}."
    if teams_in(states[0], number) != (teams := teams_in(states[1], number)):
        yield f"{old.title} is a game for {listed(map(change.team, teams))}."
    if awaited_teams(states[0], number) != (awaited := awaited_teams(states[1], number)) and awaited:
        yield f"{listed(map(change.team, awaited))} must confirm the result of {old.title}."


def _storyline_of(change: Comparison[Any], name: str, old: int | None, new: int | None) -> Iterator[str]:
    if old != new:
        yield f"{name} belongs to {change.name(Storyline, new) if new else 'no storyline'}."
