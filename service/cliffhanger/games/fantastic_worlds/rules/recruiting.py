"""Spending Reputation on Grade 1 models (pp. 88, 91)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from cliffhanger.campaigns.rules.command import Draw, Fact, Remarks, only
from cliffhanger.campaigns.rules.records import Team, next_episode
from cliffhanger.core.faults import Fault, Refusal
from cliffhanger.games.fantastic_worlds.rules import pages
from cliffhanger.games.fantastic_worlds.rules.builds import (
    check_build,
    check_master,
    check_room,
    illegal,
    is_known,
    joining,
)
from cliffhanger.games.fantastic_worlds.rules.models import At, living_models, model_of
from cliffhanger.games.fantastic_worlds.rules.records import REPUTATION, Attempt, Terms, leader_of
from cliffhanger.games.fantastic_worlds.rules.spending import (
    TestCommand,
    Tested,
    Trial,
    check_funds,
    check_may_spend,
    payment,
)
from cliffhanger.schemas.fantastic_worlds.builds import CharacterIn

RECRUIT_GRADE = 1
_NO_LEADER = Fault(
    "no-leader", "Only a Grade 3 leader can recruit, and the team has none. Name one first.", pages.LEADERS
)


def check_newcomer(at: At, team: int, build: CharacterIn) -> Remarks:
    """A model that joins a team after its founding."""
    limited = at.state.need(Team, team).kind == "player"
    yield from check_build(at.rules, build, "/character", limited=limited)
    if limited and is_known(at.rules, build):
        yield from check_master(joining(at.rules, build).model(at.rules), living_models(at, team), "/character")
    if build.leader and leader_of(at.state, team):
        yield replace(
            illegal("two-leaders", "The team has a leader already.", "/character/leader", pages.LEADERS), waivable=False
        )
    yield from check_room(at.state, team)


class Recruit(TestCommand):
    kind: Literal["recruit.attempted"] = "recruit.attempted"
    team: int
    character: CharacterIn

    def reach(self) -> Iterable[int]:
        return (self.team,)

    def authorise(self, at: At) -> None:
        at.require_owner(self.team)

    def trial(self, at: At) -> Trial:
        if (leader := leader_of(at.state, self.team)) is None:
            raise Refusal(_NO_LEADER)
        target = self.character.archetype or self.character.pregen or "sheet"
        return Trial("recruit", model_of(at, leader.number), target, "brains", at.rules.price("recruit"))

    def check(self, at: At) -> Remarks:
        yield from check_may_spend(at.state, self.team)
        if leader_of(at.state, self.team) is None:
            yield _NO_LEADER
        yield from self._check_open(at)
        if (
            is_known(at.rules, self.character)
            and joining(at.rules, self.character).model(at.rules).grade != RECRUIT_GRADE
        ):
            yield illegal("recruit-grade", "Only a Grade 1 model can be recruited.", "/character", pages.RECRUITING)
        yield from check_newcomer(at, self.team, self.character)
        yield from check_funds(
            at.state, self.team, REPUTATION, at.rules.price("recruit"), "A recruit", pages.RECRUITING
        )

    def _attempts(self, at: At) -> list[Attempt]:
        return [attempt for attempt in at.state.of(Attempt, self.team) if attempt.kind == "recruit"]

    def _check_open(self, at: At) -> Iterator[Fault]:
        if any(not attempt.passed for attempt in self._attempts(at)):
            detail = "The team has failed a recruiting test, and must play again before the next."
            yield Fault("recruiting-closed", detail, pages.LEADERS)
        episode = next_episode(at.state, self.team)
        if episode and not at.state.need(Terms, episode.number).recruiting:
            yield Fault(
                "recruiting-closed", f"There is no recruiting before {episode.title}.", pages.RECRUITING, waivable=True
            )

    def resolve(self, at: At, draw: Draw) -> Iterable[Fact]:
        played = at.state.need(Team, self.team).played
        tested = self.trial(at).roll(draw, self.team, played, len(self._attempts(at)) + 1)
        yield tested
        if tested.passed:
            joined = joining(at.rules, self.character, self.team, draw.number())
            yield joined
            reason = f"Recruited {joined.name}"
            yield from payment(
                self.team, REPUTATION, tested.cost, "recruit", reason, pages.RECRUITING, joined.character
            )

    def summary(self, at: At, facts: Sequence[Fact]) -> str:
        tested, name = only(Tested, facts), joining(at.rules, self.character).name
        outcome = "recruited" if tested.passed else "failed to recruit"
        return f"{model_of(at, tested.character).name} {tested.described()} and {outcome} {name}."
