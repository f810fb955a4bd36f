"""Giving verdicts. What an organiser saw is compared with the journal under the campaign's lock."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import select

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.read.periods import read_periods
from cliffhanger.campaigns.read.review_queue import summaries_of
from cliffhanger.campaigns.read.reviews import review_of
from cliffhanger.campaigns.read.verdicts import read_sign_offs, verdict_view
from cliffhanger.campaigns.rules.command import refuse
from cliffhanger.campaigns.rules.episodes import not_played
from cliffhanger.campaigns.rules.periods import GamePeriod
from cliffhanger.campaigns.rules.records import Episode, SignOff
from cliffhanger.campaigns.rules.review_status import entries_to_cover, has_changed, has_unseen_query
from cliffhanger.campaigns.rules.verdicts import GiveVerdict
from cliffhanger.campaigns.tables import EPISODE
from cliffhanger.campaigns.write.executor import CommandExecutor
from cliffhanger.campaigns.write.recording import timestamp
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import listed_briefly
from cliffhanger.schemas.reviews import ApprovalsIn, VerdictIn, WrittenApprovals, WrittenReview

_LOOK_AGAIN = "Look again first."


async def give_verdict(access: CampaignAccess, body: VerdictIn, executor: CommandExecutor) -> WrittenReview:
    """Record a verdict on the episode in the path, and return its review."""
    connection, number = executor.connection, access.path_number
    (period,) = await _played_periods(executor, [number])
    team, covered = access.campaign.number_or_none(body.team_id), entries_to_cover(period)
    command = GiveVerdict(episode=number, verdict=body.verdict, note=body.note, team=team, covered=covered)
    if body.seen is not None:
        await _require_as_seen(executor, [(period, command)], {number: body.seen})
    written = await executor.execute(command, body.waive)
    review = await review_of(connection, access, period)
    if executor.previewing and written.facts:
        sign_off = written.after.state.need(SignOff, number)
        verdict = await verdict_view(connection, access, sign_off, executor.actor, timestamp(), executor.head.hash)
        return written.reply(WrittenReview, review, status=body.verdict, verdict=verdict)
    return written.reply(WrittenReview, review)


async def approve_all(body: ApprovalsIn, executor: CommandExecutor) -> WrittenApprovals:
    """Approve several games, each in an entry of its own, or refuse them all."""
    seen = {executor.campaign.number(game.episode_id): game.seen for game in body.games}
    if len({game.episode_id for game in body.games}) < len(body.games):
        raise Refusal(invalid("invalid-request", "A game is listed more than once.", "/games"))
    await _require_known(executor, body)
    periods = await _played_periods(executor, seen)
    commands = [
        GiveVerdict(episode=period.episode.number, verdict="approved", covered=entries_to_cover(period))
        for period in periods
    ]
    await _require_as_seen(executor, list(zip(periods, commands, strict=True)), seen)
    results = await executor.execute_all(commands, body.waive)
    summaries = await summaries_of(executor.connection, executor.campaign, periods)
    return WrittenApprovals(
        # A preview has stored no verdict for the summaries to show.
        items=[summary.model_copy(update={"status": "approved"}) for summary in summaries],
        seq=max((written.seq for written in results if written.seq), default=None),
        warnings=[warning for written in results for warning in written.warnings],
    )


async def _require_known(executor: CommandExecutor, body: ApprovalsIn) -> None:
    """Refuse, by its place in the list, each id that is not of one of the campaign's games."""
    numbers = [executor.campaign.number(game.episode_id) for game in body.games]
    query = select(EPISODE.c.number).where(EPISODE.c.campaign_id == executor.campaign.id, EPISODE.c.number.in_(numbers))
    known = set(await executor.connection.scalars(query))
    if faults := [
        invalid("unknown-episode", "This campaign has no such game.", f"/games/{index}/episode_id")
        for index, number in enumerate(numbers)
        if number not in known
    ]:
        raise Refusal(*faults)


async def _played_periods(executor: CommandExecutor, episodes: Collection[int]) -> list[GamePeriod]:
    """Return these episodes' periods, or refuse if one has not been played."""
    periods = await read_periods(executor.connection, executor.campaign, episodes)
    if missing := set(episodes) - {period.episode.number for period in periods}:
        raise not_played((await executor.rule_context([min(missing)])).state.need(Episode, min(missing)))
    return periods


async def _require_as_seen(
    executor: CommandExecutor, verdicts: Sequence[tuple[GamePeriod, GiveVerdict]], seen: Mapping[int, str]
) -> None:
    """Refuse if a period is no longer as its mark says, or a verdict would replace a query that its giver never saw."""
    if changed := [period for period, verdict in verdicts if has_changed(period, seen[verdict.episode])]:
        raise refuse("changed-since", f"Something has changed in {_titles(changed)} since you looked. {_LOOK_AGAIN}")
    sign_offs = await read_sign_offs(executor.connection, executor.campaign, seen.keys())
    if queried := [
        period
        for period, verdict in verdicts
        if (last := sign_offs.get(verdict.episode))
        and has_unseen_query(period, last, seen[verdict.episode])
        and not verdict.repeats(last)
    ]:
        raise refuse("changed-since", f"Someone has queried {_titles(queried)} since you looked. {_LOOK_AGAIN}")


def _titles(periods: Sequence[GamePeriod]) -> str:
    return listed_briefly([period.episode.title for period in periods])
