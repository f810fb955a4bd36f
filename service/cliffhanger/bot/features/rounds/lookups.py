"""Finds the round that a command means, and the user's table in it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cliffhanger.bot.autocomplete import Lookup
from cliffhanger.bot.context import Context
from cliffhanger.bot.errors import UserError
from cliffhanger.bot.features.stories import still_playable
from cliffhanger.bot.features.teams import own_teams
from cliffhanger.bot.messages import Choice
from cliffhanger.core.days import is_far_ahead, today
from cliffhanger.core.rounds import UNFINISHED, current_round
from cliffhanger.schemas.rounds import Round, RoundTable

NO_ROUND = "No round is coming up. An organiser can set one with /new-round."


class Seat(NamedTuple):
    round: Round
    table: RoundTable


async def campaign_with_rounds(context: Context) -> str:
    """Return the id of the channel's campaign, unless its game has no rounds."""
    campaign_id = await context.campaign_id()
    if not (await context.presenter(campaign_id)).has_rounds:
        raise UserError("This campaign's game has no rounds.")
    return campaign_id


async def all_rounds(context: Context) -> list[Round]:
    """Return the rounds of the channel's campaign: the unfinished ones by date, then the others, latest first."""
    rounds = await context.api.list_rounds(await campaign_with_rounds(context))
    finished = [each for each in reversed(rounds) if each.status not in UNFINISHED]
    return [each for each in rounds if each.status in UNFINISHED] + finished


ROUND = Lookup("round", all_rounds, lambda round_: Choice(f"{round_.name} ({round_.date})", round_.id))
ANY_ROUND = ROUND.option("round", "By default the current one")


async def chosen_round(context: Context) -> Round:
    """Return the round that the `round` option names, or the current one if the option was left out."""
    if context.text("round"):
        return await ROUND.resolve(context, "round")
    if (current := current_round(await all_rounds(context), today())) is None:
        raise UserError(NO_ROUND)
    return current


async def round_to_pair(context: Context) -> Round:
    """Return the round that the `round` option names, or else the next, even if last week's was never closed."""
    if not context.text("round") and (upcoming := next_rounds(await all_rounds(context), today())):
        return upcoming[0]
    return await chosen_round(context)


def next_rounds(rounds: Sequence[Round], day: str) -> list[Round]:
    """Return what "the next round" can mean on a day in UTC: the current one, and if it is paired the one after.

    A round counts until it is more than a day past, because an evening in America is already tomorrow in UTC.
    """
    ahead = [each for each in rounds if not is_far_ahead(day, each.date.isoformat())]
    if (first := current_round(ahead, day)) is None:
        return []
    if first.status == "paired" and (second := current_round((each for each in ahead if each is not first), day)):
        return [first, second]
    return [first]


def has_place(round_: Round, team_ids: Collection[str]) -> bool:
    """Return whether one of these teams has a table or a bye in the round."""
    return table_of(round_, team_ids) is not None or any(team_id in round_.byes for team_id in team_ids)


def table_of(round_: Round, team_ids: Collection[str]) -> RoundTable | None:
    """Return the round's table at which one of these teams sits, if there is one."""
    return next((table for table in round_.tables if any(each in team_ids for each in table.team_ids)), None)


async def own_seat(context: Context, campaign_id: str) -> Seat | None:
    """Return the current round and the user's table in it, if they have one."""
    if not (await context.presenter(campaign_id)).has_rounds:
        return None
    rounds = await still_playable(context, campaign_id, await context.api.list_rounds(campaign_id))
    if (round_ := current_round(rounds, today())) is None:
        return None
    table = table_of(round_, [team.value for team in await own_teams(context, campaign_id)])
    return Seat(round_, table) if table else None
