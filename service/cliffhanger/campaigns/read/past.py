"""Reading a campaign as it once stood: before a game, which is how an amendment is judged, or at some entry."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from cliffhanger.api.long_work import in_thread, in_thread_if
from cliffhanger.campaigns.access import NOBODY, CampaignAccess
from cliffhanger.campaigns.audit.loading import read_history
from cliffhanger.campaigns.audit.runner import ReplayRunner
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.episodes import result_seq
from cliffhanger.campaigns.rules.history import History, ParsedEntry
from cliffhanger.campaigns.rules.records import Episode, teams_in
from cliffhanger.campaigns.rules.state import Record, State
from cliffhanger.campaigns.rules.timeline import revisions_in, state_before, timeline
from cliffhanger.campaigns.rulesets import is_large

ViewT = TypeVar("ViewT")


async def teams_before_result(
    access: CampaignAccess, replays: ReplayRunner, view: Callable[[CampaignRef, RuleContext[Any], int], ViewT]
) -> list[ViewT]:
    """Return the teams of the episode in the path, as they stood before its result or, if unplayed, as they stand."""
    ctx = await access.rule_context(access.path_number)
    if ctx.state.need(Episode, access.path_number).status == "played":
        async with replays.turn():
            async with access.database.snapshot() as connection:
                episode = (await access.load(connection, [access.path_number])).need(Episode, access.path_number)
                history = await read_history(connection, access.campaign)
            records = await replays.run(history.size, _records_before, history, result_seq(episode))
        ctx = history.resolver.rule_context(await in_thread(State.holding, records), ctx.actor)
    teams = teams_in(ctx.state, access.path_number)
    return await in_thread_if(is_large(ctx.state), lambda: [view(access.campaign, ctx, team) for team in teams])


async def context_at(access: CampaignAccess, replays: ReplayRunner, seq: int) -> RuleContext[Any]:
    """Return the whole campaign as it was when entry `seq` was its last, whatever has been corrected since."""
    async with replays.turn():
        async with access.database.snapshot() as connection:
            history = await read_history(connection, access.campaign)
        history = replace(history, entries=history.entries[:seq])
        records = await replays.run(history.size, _records_before, history, seq + 1)
    return history.resolver.rule_context(await in_thread(State.holding, records), NOBODY)


def _records_before(history: History, seq: int) -> list[Record]:
    engine = history.resolver.engine
    entries = [ParsedEntry.read(engine, stored.body) for stored in history.entries]
    return list(state_before(timeline(engine, entries, revisions_in(entries)), seq))
