"""`NightView`: a round as one visitor sees it, with their own table and what they can do next at each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from typing import Self

from cliffhanger.core.days import is_far_ahead, today
from cliffhanger.core.ids import number_in
from cliffhanger.core.rounds import UNFINISHED, current_round
from cliffhanger.schemas.campaigns import OwnTeam, Waiting
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.rounds import Round
from cliffhanger.schemas.todo import BoardTable, BoardTeam, RoundBoard, TodoItem
from cliffhanger.web.game import GamePages, Link
from cliffhanger.web.pages.players import own_teams
from cliffhanger.web.pages.tasks import Task, task_of
from cliffhanger.web.visitor import Visitor

_UNREPORTED = ("seated", "playing")


@dataclass(frozen=True)
class NightView:
    """A round's board, with what a page needs to show it to one visitor."""

    campaign: Campaign
    pages: GamePages
    board: RoundBoard
    own: list[OwnTeam]
    """The teams that the visitor plays in this campaign."""
    organises: bool
    """Whether to show an organiser's controls."""
    plays_live: bool = False
    """Whether the visitor's own table has a live game. A table is also "playing" while its report is being drafted."""

    @classmethod
    def of(cls, visitor: Visitor, campaign: Campaign, board: RoundBoard, *, wall: bool = False) -> Self:
        """Return the night as a visitor sees it. On a `wall`, or once the campaign is over, it has no controls."""
        acts = not wall and campaign.is_running
        own = own_teams(visitor.me, campaign.id) if acts else []
        return cls(campaign, visitor.game_pages(campaign.game), board, own, acts and visitor.organises)

    @classmethod
    async def seen_by(cls, visitor: Visitor, campaign: Campaign, board: RoundBoard, *, wall: bool = False) -> Self:
        """Like `of`, but also find out whether the visitor `plays_live`."""
        night = cls.of(visitor, campaign, board, wall=wall)
        table, get_live_game = night.own_table, visitor.operations(campaign).get_live_game
        if table and table.stage == "playing" and get_live_game:
            return replace(night, plays_live=(await get_live_game(table.episode_id)).begun)
        return night

    @classmethod
    async def current(
        cls, visitor: Visitor, campaign: Campaign, rounds: Sequence[Round], *, wall: bool = False
    ) -> Self | None:
        """Return the night of the current one of these rounds, if any is current."""
        if (found := current_round(rounds, today())) is None:
            return None
        return await cls.seen_by(visitor, campaign, await visitor.api.get_round_board(found.id), wall=wall)

    @property
    def round(self) -> Round:
        return self.board.round

    @property
    def unfinished(self) -> bool:
        return self.round.status in UNFINISHED

    @cached_property
    def own_ids(self) -> set[str]:
        return {team.id for team in self.own}

    @cached_property
    def own_table(self) -> BoardTable | None:
        return next((table for table in self.board.tables if self.own_ids.intersection(table.team_ids)), None)

    @property
    def own_bye(self) -> BoardTeam | None:
        return next((team for team in self.board.byes if team.id in self.own_ids), None)

    @property
    def own_items(self) -> list[TodoItem]:
        """What the visitor owes for the game at their own table, in the order in which to do it."""
        table = self.own_table
        return [item for item in table.todo if item.team_id in self.own_ids and item.member_id] if table else []

    @property
    def own_step(self) -> Task | None:
        """The one thing that the visitor should do next at their own table, if anything waits on them."""
        table, pages = self.own_table, self.pages
        if table is None:
            return None
        if table.stage in _UNREPORTED and (paths := pages.table):
            others = [Link("or play it live", paths.live), Link("or report the result", paths.report)]
            if self.plays_live:
                detail, usual = "Your game is under way.", Link("Back to the game", paths.live)
            else:
                detail, usual = "Play your game, and report the result.", pages.tasks["result"][-1]
            links = [*(link for link in others if link.path != usual.path), usual]
            return Task(detail, [link.to(id=table.episode_id) for link in links])
        return task_of(pages, self.own_items[0]) if self.own_items else None

    @property
    def report_path(self) -> str | None:
        """Where "Report a game" leads the visitor while the game at their own table has no settled result."""
        table = self.own_table
        if table and table.stage in _UNREPORTED and self.pages.table:
            return self.pages.table.report.format(id=table.episode_id)
        return self.path_of(table) if table and table.stage == "to-confirm" else None

    def shows(self, item: Waiting | TodoItem) -> bool:
        """Return whether the visitor's own table stands for this waiting item, so that a list need not repeat it."""
        if self.own_table and item.id == self.own_table.episode_id:
            return item.team_id in self.own_ids
        return any((own.id, own.kind) == (item.id, item.kind) for own in self.own_items)

    def path_of(self, table: BoardTable) -> str:
        """Return the address of a table's episode."""
        return self.pages.episode_path(table.episode_id)

    def organiser_links(self, table: BoardTable) -> list[Link]:
        """Return what an organiser can do next at a table, less what it already offers them as a player."""
        if not self.organises:
            return []
        links: list[Link] = []
        if table is not self.own_table or self.own_step is None:
            if table.stage in _UNREPORTED and self.pages.table:
                links.append(Link("Report", self.pages.table.report).to(id=table.episode_id))
            elif table.todo:
                links.append(task_of(self.pages, table.todo[0]).links[-1])
        if table.stage == "seated" and len(table.teams) > 1:
            links.append(Link("Did not come", f"/episodes/{table.episode_id}/forfeit"))
        return links


async def rounds_of(visitor: Visitor, campaign: Campaign) -> list[Round]:
    """Return the rounds that decide which is current, or none if the campaign is over or its game has no episodes.

    They are the unfinished ones, and the first closed one that could have overtaken a forgotten one.
    """
    if not campaign.is_running or not visitor.game_pages(campaign.game).table:
        return []
    api = visitor.api
    rounds = await api.list_rounds(campaign.id, status=UNFINISHED)
    if forgotten := [each.date for each in rounds if is_far_ahead(today(), str(each.date))]:
        rounds += await api.list_rounds(campaign.id, status="closed", since=max(forgotten) + timedelta(days=1), limit=1)
    # Rounds of one date stay in the order in which they were made, whatever their status.
    return sorted(rounds, key=lambda each: (each.date, number_in(campaign.id, each.id)))
