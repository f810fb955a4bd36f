"""Upgrade sessions, and the cap on what one model may be given in one (p. 87)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from cliffhanger.campaigns.rules.command import Command, Draw, FaultsAndWarnings
from cliffhanger.campaigns.rules.facts import Fact
from cliffhanger.campaigns.rules.ledgers import no_ledgers
from cliffhanger.campaigns.rules.records import Team, balance
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.faults import Advice, Fault
from cliffhanger.core.memo import cached_on_instance
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.models import GameContext
from cliffhanger.games.fantastic_worlds.rules.records import HEROIC, Attempt, Character, Roster, living
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules


@dataclass(frozen=True, slots=True)
class Allowance:
    """An upgrade session's pool of points, the most that one model may be given, and what each has been given."""

    pool: int
    cap: int
    spent: Counter[int]


@cached_on_instance
def allowance(ctx: GameContext, team: int) -> Allowance:
    """Return a team's allowance for this session.

    Spent points stay in the pool, so spending does not shrink the cap.
    """
    spent: Counter[int] = Counter()
    for attempt in ctx.state.of(Attempt, team):
        if attempt.kind != "recruit" and attempt.cost:
            spent[attempt.character] += attempt.cost
    pool = balance(ctx.state, team, HEROIC) + spent.total()
    return Allowance(pool, max(0, pool) * ctx.rules.house.session_cap_percent // 100, spent)


def check_session_open(ctx: GameContext, team: int) -> Iterator[Fault]:
    if not ctx.state.need(Roster, team).session_open:
        every, played = ctx.rules.house.upgrade_every, ctx.state.need(Team, team).played
        detail = (
            f"The team has no upgrade session open. The next follows its game number {(played // every + 1) * every}."
        )
        yield Fault("no-upgrade-session", detail, citations.SESSIONS, waivable=True)


def check_cap(ctx: GameContext, character: Character, price: int) -> Iterator[Fault]:
    """Yield a fault if this price would take the model past the session's cap."""
    session = allowance(ctx, character.team)
    if (total := session.spent[character.number] + price) > session.cap:
        detail = (
            f"That would bring {character.name} to {total} points in this session, "
            f"and a pool of {session.pool} allows one model {session.cap}."
        )
        yield Fault("over-session-cap", detail, citations.SESSIONS, waivable=True)


def warn_of_closing(ctx: GameContext, team: Team) -> Iterator[Advice]:
    """Yield a warning if the team has a session open in which it could still afford an upgrade."""
    held, price = balance(ctx.state, team.number, HEROIC), ctx.rules.price("upgrade")
    session = allowance(ctx, team.number)
    under_cap = (session.spent[character.number] + price <= session.cap for character in living(ctx.state, team.number))
    if ctx.state.need(Roster, team.number).session_open and held >= price and any(under_cap):
        detail = f"This closes the upgrade session of {team.name}. Its {held} Heroic Experience is kept for the next."
        yield Advice("session-closed", detail, citations.SESSIONS)


class SessionSet(Fact):
    """A team's upgrade session was opened or closed.

    Opening it again before the next game resumes it: attempts made and points spent still count.
    """

    kind: Literal["session.set"] = "session.set"
    team: int
    open: bool

    def apply(self, state: State, seq: int) -> State:
        return state.change(state.need(Roster, self.team), session_open=self.open)


def opened(team: int) -> SessionSet:
    return SessionSet(team=team, open=True)


class OpenSession(Command[Rules]):
    """Open an upgrade session for a team, on request."""

    kind: Literal["session.opened"] = "session.opened"
    audit_code = "session-opened"
    team: int

    def numbers_to_load(self) -> Iterable[int]:
        return (self.team,)

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        team = ctx.state.need(Team, self.team)
        if team.kind == "gamemaster":
            yield no_ledgers(team)
        elif ctx.state.need(Roster, self.team).session_open:
            yield Fault("session-open", f"{team.name} already has an upgrade session open.", waivable=True)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        yield opened(self.team)

    def summary(self, ctx: GameContext, facts: Sequence[Fact]) -> str:
        return f"An upgrade session was opened for {ctx.state.need(Team, self.team).name}."


class CloseSession(Command[Rules]):
    """Close a team's upgrade session, on request."""

    kind: Literal["session.closed"] = "session.closed"
    team: int

    def numbers_to_load(self) -> Iterable[int]:
        return (self.team,)

    def authorise(self, ctx: GameContext) -> None:
        ctx.require_owner(self.team)

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        yield from check_session_open(ctx, self.team)
        yield from warn_of_closing(ctx, ctx.state.need(Team, self.team))

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        yield SessionSet(team=self.team, open=False)

    def summary(self, ctx: GameContext, facts: Sequence[Fact]) -> str:
        return f"{ctx.state.need(Team, self.team).name} closed its upgrade session."
