"""`NightToPair`: a round as the pairing page sees it, and what it makes of an arrangement."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cliffhanger.client import AsyncClient
from cliffhanger.core.faults import Advice
from cliffhanger.core.words import listed
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.rounds import Round
from cliffhanger.schemas.todo import BoardTable
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.game import AnyTeam
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.pages.nights.arrangement import Arrangement
from cliffhanger.web.pages.players import is_gamemasters, players_of, yet_to_say
from cliffhanger.web.visitor import Visitor


@dataclass(frozen=True)
class NightToPair:
    """A round with its campaign's teams, and its published tables."""

    campaign: Campaign
    round: Round
    tables: Sequence[BoardTable]
    teams: Mapping[str, AnyTeam]
    names: Mapping[str, str]
    players: Mapping[str | None, str]
    """The members' names, by id."""

    @classmethod
    async def read(cls, visitor: Visitor, round_id: str) -> Self:
        board = await visitor.api.get_round_board(round_id)
        campaign = await visitor.api.get_campaign(board.round.campaign_id)
        teams = await visitor.operations(campaign).list_teams(campaign.id)
        players = await players_of(visitor.api, campaign)
        names = dict(options_of(teams, players))
        return cls(campaign, board.round, board.tables, by_id(teams), names, {each.id: each.name for each in players})

    @property
    def published(self) -> Arrangement:
        return Arrangement.published_in(self.round)

    @property
    def begun(self) -> list[BoardTable]:
        return [table for table in self.tables if table.begun]

    @property
    def silent(self) -> list[str]:
        """The teams that have yet to say whether they are coming."""
        return yet_to_say(list(self.teams.values()), self.round)

    @property
    def active(self) -> list[str]:
        """The teams that can be seated, by name."""
        ids = [team.id for team in self.teams.values() if team.status == "active"]
        return sorted(ids, key=lambda team_id: self.names[team_id].casefold())

    @property
    def gamemasters(self) -> list[str]:
        return [team.id for team in self.teams.values() if is_gamemasters(team)]

    @property
    def attendance(self) -> dict[str, str]:
        """Each team's answer: "yes", "no", or nothing if it has not said."""
        said = dict.fromkeys(self.round.attending, "yes") | dict.fromkeys(self.round.absent, "no")
        return {team_id: said.get(team_id, "") for team_id in self.active}

    @property
    def locked(self) -> set[str]:
        """The teams at tables that have begun."""
        return {team_id for table in self.begun for team_id in table.team_ids}

    def fitted(self, arrangement: Arrangement) -> Arrangement:
        """Return an arrangement with no team that the campaign lacks, and with the begun tables as they are."""
        fitted = arrangement.without(set(arrangement.team_ids) - set(self.teams)).around(self.begun)
        fitted, published = fitted.numbered_after(self.round.tables), self.published.fingerprint
        return replace(fitted, based_on=published) if fitted.fingerprint == published else fitted

    def unseated(self, arrangement: Arrangement) -> list[str]:
        """Return the players' teams that are coming, but have neither a table nor a bye."""
        waiting = set(self.round.attending) - {*arrangement.team_ids, *self.gamemasters}
        return [team_id for team_id in self.active if team_id in waiting]

    async def with_rest_paired(self, api: AsyncClient, arrangement: Arrangement) -> Arrangement:
        """Return an arrangement's kept places, with the best tables for all the other teams that are coming."""
        kept = self.fitted(arrangement.only_kept())
        if not (rest := self.unseated(kept)):
            return kept
        suggestion = await api.suggest_tables(self.round.id, method=kept.method, odd=kept.odd, team_id=rest)
        return kept.with_suggested(suggestion)

    def doubts(self, arrangement: Arrangement) -> Iterator[Advice]:
        """Yield what the organiser should be asked before this arrangement is published."""
        if arrangement.based_on != self.published.fingerprint:
            yield Advice(
                "changed-since",
                f"The tables have changed since you began, and yours would replace them. {self.published_in_words()}",
            )
        for team_id in self.unseated(arrangement):
            yield Advice("unseated", f"{self.names[team_id]}: coming, but with no table or bye.")
        for team_id in arrangement.team_ids:
            if team_id in self.round.absent and team_id not in self.locked:
                yield Advice("absent", f"{self.names[team_id]}: given a place, but marked as not coming.")
        for table in arrangement.tables:
            if len(table.team_ids) == 1 and table.team_ids[0] not in self.locked:
                yield Advice("alone", f"{self.names[table.team_ids[0]]}: alone at table {table.number}.")
        staying = {frozenset(table.team_ids) for table in arrangement.tables}
        for old in self.tables:
            if frozenset(old.team_ids) not in staying and not old.title.endswith(f", table {old.number}"):
                yield Advice("title-dropped", f"Table {old.number} changes, and so loses its title, “{old.title}”.")

    def published_in_words(self) -> str:
        """Return a sentence for each published table and bye."""
        published = self.published
        places = (*published.tables, *published.byes)
        words = [f"{place.title}: {listed(self.names[each] for each in place.team_ids)}." for place in places]
        return " ".join(words) or "There are now none."
