"""Leaving a club in one step: the page lists a member's teams and open games, settles each, and then retires them.

Each post reads afresh what is left, so one that failed half way can simply be sent again. The member is retired last.
"""

from dataclasses import dataclass
from functools import partial

from fastapi import Response

from cliffhanger.schemas.clubs import Member
from cliffhanger.schemas.leaving import HeldTeam, LooseEnds, OpenEpisode
from cliffhanger.web.errors import refused_because
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.forms import Body
from cliffhanger.web.game import TeamWrite
from cliffhanger.web.pages.chapters import by_date
from cliffhanger.web.pages.membership import is_self
from cliffhanger.web.pages.signing_in import redirect_signed_out
from cliffhanger.web.visitor import Visitor

_RETIRE = "retire"
_CHANGED = "Something has changed since this page was opened. Check the choices, then send it again."


@dataclass(frozen=True)
class _Choice:
    """The ways to settle one open episode, as a field of the form."""

    episode: OpenEpisode
    options: dict[str, str]
    default: str | None

    @property
    def field(self) -> str:
        """The field's name. It includes the pending result, so that nobody settles one that they did not see."""
        return f"{self.episode.id}-{self.episode.result_seq or 'planned'}"


def _choice_for(episode: OpenEpisode, visitor: Visitor) -> _Choice:
    may_call_off = visitor.organises or episode.round_id is None
    if episode.status == "pending":
        may_confirm = visitor.organises or any(team.own and team.awaited for team in episode.teams)
        options = {"confirm": "Confirm the result"} if may_confirm else {}
        options |= {"dispute": "Dispute it, and call the game off"} if may_call_off else {}
        return _Choice(episode, options | {"pass-on": "Leave it for others to confirm"}, None)
    if not may_call_off:
        return _Choice(episode, {"pass-on": "Leave this table to the organiser"}, "pass-on")
    options = {"withdraw": "The others play on"} if sum(not team.own for team in episode.teams) >= 2 else {}
    options |= {"call-off": "Call it off", "keep": "Keep it, if handed over"}
    return _Choice(episode, options, next(iter(options)))


async def leaving_page(member: Member, back: str, visitor: Visitor) -> Response:
    """Show all that a member would leave behind, with a choice for each thing. `back` is where Cancel leads."""
    ends = await visitor.api.get_loose_ends(member.id)
    members = await visitor.api.list_members(member.club_id)
    heirs = {each.id for each in members if each.status == "active" and each.role != "bot"} - {member.id}
    fates = [
        (_RETIRE, "Retire it"),
        *((id_, f"Hand it to {name}") for id_, name in options_of(members) if id_ in heirs),
    ]
    choices = [_choice_for(episode, visitor) for episode in by_date(ends.episodes)]
    own = is_self(visitor, member)
    return visitor.page("leaving.html", member=member, own=own, ends=ends, fates=fates, choices=choices, back=back)


async def settle_and_leave(member: Member, back: str, visitor: Visitor) -> Response:
    """Carry out the choices that were posted from `leaving_page`, and then retire the member."""
    if not visitor.form.confirmed:
        return await leaving_page(member, back, visitor)
    api = visitor.api
    async with visitor.show_again_if_refused(partial(leaving_page, member, back)):
        # Someone who cannot leave, such as the last organiser, must not lose their teams first.
        await api.leave_club(member.id, preview=True)
        ends = await api.get_loose_ends(member.id)
        for episode, chosen in _chosen_for_episodes(ends, visitor):
            await _settle_episode(visitor, episode, chosen)
        # Teams come second, since a player has no say in the games of a team that they have handed over.
        for team in ends.teams:
            await _settle_team(visitor, team)
        _require_settled(await api.get_loose_ends(member.id), visitor)
        await api.leave_club(member.id)
    if is_self(visitor, member):
        return redirect_signed_out(visitor, "You have left the club. An organiser can bring you back.")
    return visitor.redirect(back, f"{member.name} is retired.")


def _chosen_for_episodes(ends: LooseEnds, visitor: Visitor) -> list[tuple[OpenEpisode, str]]:
    """Return each episode with what was chosen for it, or refuse a form that is incomplete or contradicts itself."""
    form, chosen = visitor.form, []
    if not all(form.text(team.id) for team in ends.teams):
        raise refused_because(_CHANGED, status=409)
    handed_over = {team.id for team in ends.teams if form.text(team.id) != _RETIRE}
    for episode in ends.episodes:
        choice = _choice_for(episode, visitor)
        if (picked := form.text(choice.field)) not in choice.options:
            raise refused_because(f"Choose what becomes of {episode.title}.", pointer=f"/{choice.field}")
        if picked == "keep" and any(team.own and team.id not in handed_over for team in episode.teams):
            detail = f"Nobody would be left to play {episode.title}. Hand the team over, or choose another way."
            raise refused_because(detail, pointer=f"/{choice.field}")
        chosen.append((episode, picked))
    return chosen


def _require_settled(ends: LooseEnds, visitor: Visitor) -> None:
    """Refuse if anything is left but the games that the form passed on, or that now wait only for other teams."""
    passed_on = ("pass-on", "confirm")
    if ends.teams or any(
        visitor.form.text(_choice_for(each, visitor).field) not in passed_on for each in ends.episodes
    ):
        raise refused_because(_CHANGED, status=409)


async def _settle_episode(visitor: Visitor, episode: OpenEpisode, chosen: str) -> None:
    writes = visitor.game_pages(episode.game).operations(visitor.api).episode_writes
    assert writes is not None  # Only a game with episodes has open ones.
    seen: Body = {"result_seq": episode.result_seq}
    if chosen == "confirm" and writes.confirm:
        await _write(visitor, writes.confirm, episode.id, "confirm", seen)
    if chosen == "dispute" and writes.dispute:
        await _write(visitor, writes.dispute, episode.id, "dispute", seen | {"reason": "A player left the club."})
    if chosen in ("call-off", "dispute"):
        await _write(visitor, writes.update, episode.id, "call-off", {"status": "retired"})
    if chosen == "withdraw":
        others = [team.id for team in episode.teams if not team.own]
        await _write(visitor, writes.update, episode.id, "withdraw", {writes.teams_field: others})


async def _settle_team(visitor: Visitor, team: HeldTeam) -> None:
    fate = visitor.form.text(team.id)
    body = {"status": "retired"} if fate == _RETIRE else {"player_id": fate}
    await _write(visitor, visitor.game_pages(team.game).operations(visitor.api).update_team, team.id, "settle", body)


async def _write(visitor: Visitor, write: TeamWrite, id_: str, step: str, body: Body) -> None:
    """Make one of the form's writes, with a key of its own, so that a double tap makes it once."""
    key = visitor.form.key and f"{visitor.form.key}/{id_}/{step}"
    await write(id_, visitor.form.with_waiver(body), idempotency_key=key)
