"""Filling a new campaign from an old one: its settings in the first entry, then an entry for each team."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cliffhanger.api.long_work import in_thread
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import EVERY_TEAM
from cliffhanger.campaigns.rules.episodes import check_teams
from cliffhanger.campaigns.rules.records import Settings, Team
from cliffhanger.campaigns.rules.settings import CreateCampaign, ranking_of
from cliffhanger.campaigns.rules.state import CAMPAIGN, State
from cliffhanger.campaigns.write.carrying import carried_seat, copy_attachments
from cliffhanger.campaigns.write.executor import CommandExecutor, WriteResult
from cliffhanger.core.faults import Advice, Fault, Refusal
from cliffhanger.schemas.sequels import SequelIn


async def begin_sequel(
    executor: CommandExecutor, *, source: CampaignRef, body: SequelIn, commitment: str
) -> WriteResult[Any]:
    """Write the executor's empty campaign as a sequel to `source`, or refuse with the faults of every team.

    Return the result of its first entry, with the warnings of all.
    """
    state = await source.game.storage.load(executor.connection, source.id, [EVERY_TEAM])
    settings, teams = state.need(Settings), _chosen_teams(source, state, body.team_ids)
    opened = await executor.execute(
        CreateCampaign(
            game=source.game.engine.id,
            name=body.name,
            dice=settings.dice,
            commitment=commitment,
            ruleset=source.game.ruleset_hash,
            setup=json.loads(settings.setup),
            house_rules=json.loads(settings.house_rules),
            ranking=ranking_of(settings),
        )
    )
    warnings = await _carry_over(executor.following(opened), source, state, teams, body)
    return replace(opened, warnings=[*opened.warnings, *warnings])


def _chosen_teams(source: CampaignRef, state: State, team_ids: Sequence[str] | None) -> list[Team]:
    if team_ids is None:
        return [team for team in state.of(Team, CAMPAIGN) if team.status == "active"] if source.game.episodes else []
    numbers = {f"/team_ids/{index}": source.number(team_id) for index, team_id in enumerate(team_ids)}
    if faults := list(check_teams(state, numbers, may_be_retired=numbers.values())):
        raise Refusal(*faults)
    return [state.need(Team, number) for number in numbers.values()]


async def _carry_over(
    executor: CommandExecutor, source: CampaignRef, state: State, teams: Sequence[Team], body: SequelIn
) -> list[Advice]:
    """Carry each team over, and return the warnings."""
    warnings: list[Advice] = []
    faults: list[Fault] = []
    for index, team in enumerate(teams):
        if (seat := await carried_seat(executor, source, team)) is None:
            seat = executor.actor.seat
            warnings.append(Advice("owner-left", f"The owner of {team.name} has left the club, so you hold it."))
        carrying, keep = source.game.require_episodes().carrying, body.balances == "keep"
        command = await in_thread(partial(carrying.command, state, team.number, seat=seat, keep_balances=keep))
        try:
            written = await executor.execute(command, body.waive)
        except Refusal as refusal:
            pointer = f"/team_ids/{index}" if body.team_ids else "/team_ids"
            faults += (replace(fault, pointer=pointer) for fault in refusal.faults)
        else:
            await copy_attachments(executor, source, state, team, written)
            warnings += written.warnings
            executor = executor.following(written)
    if faults:
        raise Refusal(*faults)
    return warnings
