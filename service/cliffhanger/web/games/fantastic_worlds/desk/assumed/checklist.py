"""A campaign's checklist: each value that the book's data assumes, and whether the club has confirmed it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.fantastic_worlds.desk.assumed.guesses import Guess, guesses_in
from cliffhanger.web.games.fantastic_worlds.desk.fields import Field, Posted
from cliffhanger.web.games.fantastic_worlds.lookups import Book, read_book
from cliffhanger.web.nested import ABSENT, value_at


@dataclass(frozen=True)
class Row:
    """One guess as it stands in a campaign. `values` has what each of its fields shows."""

    section: str
    entry: Entry
    guess: Guess
    confirmed: bool
    values: list[Posted]

    @property
    def key(self) -> str:
        """The name of its tick box, which the names of its fields begin with."""
        return ".".join((self.section, self.entry.id, *self.guess.mark))

    @property
    def fields(self) -> list[tuple[str, Field, Posted]]:
        """Each field, between its name in the form and what it shows."""
        pairs = enumerate(zip(self.guess.fields, self.values, strict=True))
        return [(f"{self.key}.{place}", field, value) for place, (field, value) in pairs]

    @property
    def state(self) -> Body:
        return {"confirmed": self.confirmed, "values": self.values}

    def typed(self, form: Form, shown: object) -> Body:
        """Return `state` as the form has it. To change a value confirms it, with or without a tick."""
        values = [field.posted(form, name) for name, field, _ in self.fields]
        return {"confirmed": form.flag(self.key) or values != value_at(shown, ["values"]), "values": values}


async def checklist(api: AsyncClient, campaign: Campaign) -> dict[str, Row]:
    """Return a campaign's rows by key, in the order of the book's pages."""
    printed, in_force = await read_book(api), await read_book(api, campaign.id)
    house = campaign.house_rules.model_dump()
    rows = [
        row
        for section, entries in in_force.items()
        for id_, entry in entries.items()
        if not entry.retired
        for row in _rows(section, entry, printed[section].get(id_), value_at(house, (section, id_)), in_force)
    ]
    return {row.key: row for row in sorted(rows, key=lambda row: (row.entry.page is None, row.entry.page or 0))}


def _rows(section: str, entry: Entry, printed: Entry | None, changes: object, book: Book) -> Iterator[Row]:
    # The book still shows what has been confirmed, and the campaign's own edition may assume more than the newest.
    guesses = {guess.mark: guess for each in (printed, entry) if each for guess in guesses_in(each, book)}
    now = entry.model_dump(mode="json") if guesses else {}
    for guess in guesses.values():
        taken_off = value_at(changes, guess.mark[:-1], ABSENT) is None and guess.mark[-1] == "source"
        source = "house" if taken_off and changes else value_at(now, guess.mark)
        if source in ("assumed", "house"):
            yield Row(section, entry, guess, source == "house", [field.shown(now) for field in guess.fields])


async def archetypes_in_play(api: AsyncClient, campaign_id: str) -> set[str | None]:
    """Return the ids of the archetypes that the living models of the active teams have."""
    teams = [team for team in await api.list_teams(campaign_id) if team.status == "active"]
    return {model.archetype for team in teams for model in team.characters if model.status not in ("dead", "retired")}


def in_parts(rows: Collection[Row], in_play: set[str | None]) -> dict[str, list[list[Row]]]:
    """Return the rows under the page's headings, in groups: one for each archetype, and for each other page."""
    archetypes = groupby((row for row in rows if row.section == "archetypes"), lambda row: row.entry.id)
    groups = {id_: list(group) for id_, group in archetypes}
    rest = groupby((row for row in rows if row.section != "archetypes"), lambda row: row.entry.page)
    return {
        "In play": [group for id_, group in groups.items() if id_ in in_play],
        "Other archetypes": [group for id_, group in groups.items() if id_ not in in_play],
        "The rest of the book": [list(group) for _, group in rest],
    }
