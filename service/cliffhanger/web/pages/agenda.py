"""What the home page puts before a member: their club nights, and all else that waits on them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from cliffhanger.core.days import is_far_ahead, today
from cliffhanger.core.rounds import UNFINISHED
from cliffhanger.core.words import counted
from cliffhanger.schemas.campaigns import Me
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.reminders import OVERDUE_AFTER, waited
from cliffhanger.schemas.rounds import Round
from cliffhanger.schemas.todo import Outstanding, TodoItem
from cliffhanger.web.game import GamePages, Link
from cliffhanger.web.pages.board.view import NightView, rounds_of
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.pages.players import own_teams
from cliffhanger.web.pages.tasks import Task, task_of
from cliffhanger.web.visitor import Visitor

MOST_CAMPAIGNS_READ = 5
"""How many campaigns' nights and tasks the page shows. A line stands for each of the rest."""


@dataclass
class Agenda:
    """The current night of each campaign in which a member plays or organises, and their other tasks."""

    nights: dict[str, NightView] = field(default_factory=dict)
    """By the campaign's id."""
    tasks: dict[tuple[str, str], Task] = field(default_factory=dict)
    """By kind and id, so that someone with two teams in one game is told of it once."""


async def agenda_of(
    visitor: Visitor, me: Me, campaigns: Mapping[str, Campaign], outstanding: Iterable[Outstanding]
) -> Agenda:
    """Return a member's agenda. Only a few campaigns are read in full, and first those where something is pressing."""
    agenda, as_organiser, read = Agenda(), dict[tuple[str, str], Task](), 0
    for left in sorted(outstanding, key=_is_pressing, reverse=True):
        campaign = campaigns[left.campaign_id]
        pages = visitor.game_pages(campaign.game)
        if campaign.status != "active" or not pages.table or not (visitor.organises or own_teams(me, campaign.id)):
            continue
        has_todo = left.queried_games or (visitor.organises and _may_need_chasing(left, me))
        if (left.unfinished_rounds or has_todo) and (read := read + 1) > MOST_CAMPAIGNS_READ:
            if _is_pressing(left):
                agenda.tasks["unread", campaign.id] = _to_look_at(campaign)
            if visitor.organises:
                as_organiser.update(_to_review(campaign, left.unreviewed_games))
            continue
        rounds = await rounds_of(visitor, campaign) if left.unfinished_rounds else []
        if night := await NightView.current(visitor, campaign, rounds):
            agenda.nights[campaign.id] = night
        todo, to_review = list[TodoItem](), left.unreviewed_games
        if has_todo:
            todo = await visitor.api.list_todo(campaign.id, member_id=None if visitor.organises else me.id)
            to_review = sum(item.count for item in todo if item.kind == "review")
        queries = (item for item in todo if item.kind == "query" and item.member_id == me.id)
        agenda.tasks |= {(item.kind, item.id): task_of(pages, item) for item in queries}
        if visitor.organises:
            as_organiser.update(_left_open(campaign, rounds, night))
            as_organiser.update(_to_chase(pages, todo))
            as_organiser.update(_to_review(campaign, to_review))
    agenda.tasks |= _waiting(visitor, me, campaigns, agenda.nights)
    own_ids = {team.id for team in me.teams}
    as_player = {(item.kind, item.id) for item in me.waiting if item.team_id in own_ids} & agenda.tasks.keys()
    agenda.tasks |= {key: task for key, task in as_organiser.items() if key not in as_player}
    return agenda


def _waiting(
    visitor: Visitor, me: Me, campaigns: Mapping[str, Campaign], nights: Mapping[str, NightView]
) -> dict[tuple[str, str], Task]:
    """Return what waits on a member, less what their nights show. Past the first few campaigns, it is only counted."""
    items = [each for each in me.waiting if not (each.campaign_id in nights and nights[each.campaign_id].shows(each))]
    counts = Counter(item.campaign_id for item in items)
    busy = [each for each in campaigns.values() if counts[each.id] > 1 and visitor.games[each.game].table]
    folded = by_id(busy[MOST_CAMPAIGNS_READ:])
    tasks = {
        (item.kind, item.id): task_of(visitor.games[campaigns[item.campaign_id].game], item)
        for item in items
        if item.campaign_id in campaigns and item.campaign_id not in folded
    }
    for campaign in folded.values():
        detail = f"{campaign.name} has {counts[campaign.id]} things waiting for you."
        tasks["campaign", campaign.id] = Task(detail, [Link("To-do", f"/campaigns/{campaign.id}/todo")])
    return tasks


def _is_pressing(left: Outstanding) -> bool:
    return bool(left.unfinished_rounds or left.queried_games or left.unsettled_results)


def _to_look_at(campaign: Campaign) -> Task:
    """Return the task that stands for a campaign's nights and games, which have not been read."""
    path = f"/campaigns/{campaign.id}"
    return Task(f"{campaign.name} has nights or games to look at.", [Link("To-do", f"{path}/todo"), Link("Open", path)])


def _may_need_chasing(left: Outstanding, me: Me) -> bool:
    """Return whether a campaign's to-do list can hold more for an organiser than its unreviewed games."""
    # Every overdue game is among an organiser's `waiting`.
    unreported = any(item.kind == "result" and item.campaign_id == left.campaign_id for item in me.waiting)
    return bool(unreported or left.unsettled_results or left.approved_games)


def _left_open(
    campaign: Campaign, rounds: Sequence[Round], night: NightView | None
) -> Iterator[tuple[tuple[str, str], Task]]:
    """Yield a task for each past round that was never closed, other than the current one."""
    for each in rounds:
        is_current = night is not None and each.id == night.round.id
        if each.status in UNFINISHED and is_far_ahead(today(), str(each.date)) and not is_current:
            detail = f"{each.name} of {campaign.name} is past, and was never closed."
            yield ("round", each.id), Task(detail, [Link("Close", f"/rounds/{each.id}/close")])


def _to_review(campaign: Campaign, count: int) -> Iterator[tuple[tuple[str, str], Task]]:
    """Yield one task for all the games that wait for review, if any do."""
    if count:
        detail = f"{campaign.name} has {counted(count, 'game')} to review."
        yield ("reviews", campaign.id), Task(detail, [Link("Review", f"/campaigns/{campaign.id}/reviews")])


def _to_chase(pages: GamePages, items: Iterable[TodoItem]) -> Iterator[tuple[tuple[str, str], Task]]:
    """Yield a task for each dispute, and for each game that has waited a week for its result or its confirmation."""
    now = datetime.now(UTC)
    for item in items:
        task = task_of(pages, item)
        if item.kind == "dispute":
            yield (item.kind, item.id), task
        elif item.kind in ("result", "confirmation") and now - datetime.fromisoformat(item.since) >= OVERDUE_AFTER:
            yield (item.kind, item.id), Task(f"Overdue by {waited(item, now)}: {item.detail}", task.links[-1:])
