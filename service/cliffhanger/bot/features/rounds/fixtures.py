"""`/fixtures` and `/attend`, which show a round and say who is coming to it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from cliffhanger.bot import limits
from cliffhanger.bot.autocomplete import told_apart
from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import SHARE, Feature, Option
from cliffhanger.bot.errors import Interruption, UserError
from cliffhanger.bot.features.rounds.lines import board_lines, round_label, round_title, team_list
from cliffhanger.bot.features.rounds.lookups import (
    ANY_ROUND,
    NO_ROUND,
    ROUND,
    all_rounds,
    chosen_round,
    has_place,
    next_rounds,
)
from cliffhanger.bot.features.teams import ANY_TEAM, TEAM, campaign_team_names, chosen_team, own_teams, playing_teams
from cliffhanger.bot.messages import Button, Choice, Menu, Message, Redraw
from cliffhanger.bot.paging import paged
from cliffhanger.bot.wording import bold, notes
from cliffhanger.core.days import today
from cliffhanger.core.faults import Advice
from cliffhanger.core.ids import parent_of
from cliffhanger.core.rounds import UNFINISHED
from cliffhanger.schemas.rounds import Round

feature = Feature()

_NEXT_DATES = 3
_ENDINGS = {"closed": "This round is closed.", "cancelled": "This round has been called off."}


@feature.command("fixtures", "Show who is coming to a round, or who plays whom", ANY_ROUND, SHARE)
async def fixtures(context: Context) -> Message:
    return await fixtures_page.run(context, (await chosen_round(context)).id, 0)


@feature.action("fixtures", used_by="anyone")
async def fixtures_page(context: Context, round_id: str, page: int) -> Message:
    """Show a round as it stands. Nothing in the message depends on who asked, so it can be posted in the channel."""
    board = await context.api.get_round_board(round_id)
    round_, names = board.round, await campaign_team_names(context, parent_of(round_id))
    lines = [_ENDINGS[round_.status]] if round_.status in _ENDINGS else []
    buttons = [Button("Refresh", refresh.ref(round_id, page))] if round_.status in UNFINISHED else []
    if round_.status == "open":
        lines += _attendance_lines(round_, await playing_teams(context, round_.campaign_id), names)
        buttons[:0] = [
            Button("Coming", tap.ref(round_id, True), "primary"),
            Button("Not coming", tap.ref(round_id, False)),
        ]
    elif round_.status != "cancelled":
        lines += board_lines(board, names)
    rounds = await context.api.list_rounds(round_.campaign_id, since=max(round_.date, date.fromisoformat(today())))
    if later := [each for each in rounds if each.id != round_id and each.status in UNFINISHED]:
        lines.append(f"**Next:** {'; '.join(map(round_title, later[:_NEXT_DATES]))}")
    return paged(round_title(round_), lines, page, lambda to: fixtures_page.ref(round_id, to), buttons)


@feature.action("refresh-round", used_by="anyone", redraws=True)
async def refresh(context: Context, round_id: str, page: int) -> Message:
    return await fixtures_page.run(context, round_id, page)


def _attendance_lines(round_: Round, playing: Sequence[str], names: Mapping[str, str]) -> Iterator[str]:
    if not round_.attending:
        yield "Nobody has said that they are coming yet."
    yield from team_list("Coming", round_.attending, names)
    yield from team_list("Not coming", round_.absent, names)
    answered = {*round_.attending, *round_.absent}
    yield from team_list("Yet to say", (team_id for team_id in playing if team_id not in answered), names)


@feature.command(
    "attend",
    "Say whether you are coming to the next round",
    Option("coming", "By default yes", choices=("yes", "no")),
    ROUND.option("round", "By default the next"),
    ANY_TEAM,
)
async def attend(context: Context) -> Message:
    rounds, attending = await all_rounds(context), context.text("coming") != "no"
    if context.text("team") or not (teams := await own_teams(context, await context.campaign_id())):
        teams = [await chosen_team(context)]
    meant = [ROUND.match(rounds, typed)] if (typed := context.text("round")) else next_rounds(rounds, today())
    if not meant:
        raise UserError(NO_ROUND)
    if len(meant) == 1:
        return await _answer(context, meant[0], teams, attending=attending)
    # Without the club's time zone, a latecomer cannot be told from someone who answers for next week.
    team_id = teams[0].value if len(teams) == 1 else ""
    buttons = [Button(round_label(each), choose_round.ref(each.id, attending, team_id)) for each in meant]
    return Message(f"{'Coming' if attending else 'Not coming'} to which round?", rows=[buttons])


@feature.action("attend-on")
async def choose_round(context: Context, round_id: str, attending: bool, team_id: str) -> Message:
    """Answer for the team `team_id`, or if that is empty for one of the user's own."""
    if team_id:
        teams = [team for team in await TEAM.candidates(context) if team.value == team_id]
    else:
        teams = await own_teams(context, parent_of(round_id))
    return await _answer(context, await context.api.get_round(round_id), teams, attending=attending)


@feature.action("attend", used_by="anyone", redraws=True)
async def tap(context: Context, round_id: str, attending: bool) -> Redraw:
    """Answer for whoever pressed the button, and bring the list that it is under up to date."""
    if not (teams := await own_teams(context, parent_of(round_id))):
        raise UserError("You have no team in this campaign. Found one with /found, or on the club's pages.")
    receipt = await _answer(context, await context.api.get_round(round_id), teams, attending=attending)
    return Redraw(await fixtures_page.run(context, round_id, 0), receipt)


@feature.action("attend-as")
async def choose_team(context: Context, round_id: str, attending: bool) -> Message:
    teams = [team for team in await own_teams(context, parent_of(round_id)) if team.value in context.chosen]
    return await _answer(context, await context.api.get_round(round_id), teams, attending=attending)


async def _answer(context: Context, round_: Round, teams: Sequence[Choice], *, attending: bool) -> Message:
    """Record the answer for one of a player's teams. Ask which, unless there is only one that they can mean."""
    if not teams:
        raise UserError("That team is no longer yours to play.")
    if not attending:
        teams = [team for team in teams if team.value in round_.attending] or teams
    if len(teams) > 1:
        menu = Menu("Choose a team", choose_team.ref(round_.id, attending), told_apart(teams)[: limits.CHOICES])
        raise Interruption(Message(round_title(round_), ["For which of your teams?"], [menu]))
    [team] = teams
    warnings: Sequence[Advice] = ()
    if team.value not in (round_.attending if attending else round_.absent):
        # Not through `write`: its key would take "Coming", after a change of mind, for a repeat of the first tap.
        written = await context.api.set_attendance(round_.id, {"team_id": team.value, "attending": attending})
        warnings = written.warnings
    lines = [f"{bold(team.label)} is {'coming' if attending else 'not coming'}.", *notes(warnings)]
    if round_.status == "paired" and attending != has_place(round_, [team.value]):
        lines.append("The tables are set already, so tell an organiser, who can change them.")
    return Message(round_title(round_), lines)
