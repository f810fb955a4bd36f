"""Upgrade sessions, and the cap on what one model may be given in one (p. 87)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from cliffhanger.campaigns.rules.command import Command, Draw, Fact, Remarks
from cliffhanger.campaigns.rules.ledgers import no_ledgers
from cliffhanger.campaigns.rules.records import Team, balance
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.faults import Advice, Fault
from cliffhanger.core.memo import remembered
from cliffhanger.games.fantastic_worlds.rules import pages
from cliffhanger.games.fantastic_worlds.rules.models import At
from cliffhanger.games.fantastic_worlds.rules.records import HEROIC, Attempt, Character, Roster, living
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules


@dataclass(frozen=True, slots=True)
class Allowance:
    pool: int
    cap: int
    spent: Counter[int]


@remembered
def allowance(at: At, team: int) -> Allowance:
    """What the session has spent stays in the pool, so spending does not shrink the cap."""
    spent: Counter[int] = Counter()
    for attempt in at.state.of(Attempt, team):
        if attempt.kind != "recruit" and attempt.cost:
            spent[attempt.character] += attempt.cost
    pool = balance(at.state, team, HEROIC) + spent.total()
    return Allowance(pool, max(0, pool) * at.rules.house.session_cap_percent // 100, spent)


def check_session_open(at: At, team: int) -> Iterator[Fault]:
    if not at.state.need(Roster, team).session_open:
        every, played = at.rules.house.upgrade_every, at.state.need(Team, team).played
        detail = (
            f"The team has no upgrade session open. The next follows its game number {(played // every + 1) * every}."
        )
        yield Fault("no-upgrade-session", detail, pages.SESSIONS, waivable=True)


def check_cap(at: At, character: Character, price: int) -> Iterator[Fault]:
    session = allowance(at, character.team)
    if (total := session.spent[character.number] + price) > session.cap:
        detail = (
            f"That would bring {character.name} to {total} points in this session, "
            f"and a pool of {session.pool} allows one model {session.cap}."
        )
        yield Fault("over-session-cap", detail, pages.SESSIONS, waivable=True)


def warn_of_closing(at: At, team: Team) -> Iterator[Advice]:
    held, price, session = balance(at.state, team.number, HEROIC), at.rules.price("upgrade"), allowance(at, team.number)
    under_cap = (session.spent[character.number] + price <= session.cap for character in living(at.state, team.number))
    if at.state.need(Roster, team.number).session_open and held >= price and any(under_cap):
        detail = f"This closes the upgrade session of {team.name}. Its {held} Heroic Experience is kept for the next."
        yield Advice("session-closed", detail, pages.SESSIONS)


class SessionSet(Fact):
    """Opening it again before the next game resumes it: attempts made and points spent still count."""

    kind: Literal["session.set"] = "session.set"
    team: int
    open: bool

    def apply(self, state: State, seq: int) -> State:
        return state.change(state.need(Roster, self.team), session_open=self.open)


class OpenSession(Command[Rules]):
    kind: Literal["session.opened"] = "session.opened"
    team: int

    def reach(self) -> Iterable[int]:
        return (self.team,)

    def check(self, at: At) -> Remarks:
        team = at.state.need(Team, self.team)
        if team.kind == "gamemaster":
            yield no_ledgers(team)
        elif at.state.need(Roster, self.team).session_open:
            yield Fault("session-open", f"{team.name} already has an upgrade session open.", waivable=True)

    def resolve(self, at: At, draw: Draw) -> Iterable[Fact]:
        yield SessionSet(team=self.team, open=True)

    def summary(self, at: At, facts: Sequence[Fact]) -> str:
        return f"An upgrade session was opened for {at.state.need(Team, self.team).name}."


class CloseSession(Command[Rules]):
    kind: Literal["session.closed"] = "session.closed"
    team: int

    def reach(self) -> Iterable[int]:
        return (self.team,)

    def authorise(self, at: At) -> None:
        at.require_owner(self.team)

    def check(self, at: At) -> Remarks:
        yield from check_session_open(at, self.team)
        yield from warn_of_closing(at, at.state.need(Team, self.team))

    def resolve(self, at: At, draw: Draw) -> Iterable[Fact]:
        yield SessionSet(team=self.team, open=False)

    def summary(self, at: At, facts: Sequence[Fact]) -> str:
        return f"{at.state.need(Team, self.team).name} closed its upgrade session."
