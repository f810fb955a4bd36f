"""The desk's pages that correct an archetype's points and maxima from the club's own copy of the book."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.book import Archetype, Source
from cliffhanger.web.errors import no_such_page
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.dependencies import FantasticWorldsDesk
from cliffhanger.web.games.fantastic_worlds.lookups import house_rules_of
from cliffhanger.web.merging import merged_changes
from cliffhanger.web.nested import ABSENT, value_at, with_value
from cliffhanger.web.pages.desk.context import CampaignDeskContext
from cliffhanger.web.pages.desk.rule_changes import change_house_rules
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


@dataclass(frozen=True)
class LimitField:
    """A form field for one of an archetype's limits.

    `value` and `source` are those in force. `typed` is the club's own number, if it has one, which is kept at `path` in
    the archetype's entry in the house rules.
    """

    path: tuple[str, ...]
    value: int | None
    source: Source
    typed: object

    @property
    def field(self) -> str:
        """The field's name in the form."""
        return "/".join(self.path)

    @property
    def option(self) -> str | None:
        """The id of the option whose maximum this is, or None for a limit on the archetype or on a whole area."""
        return self.path[3] if self.path[2:3] == ("options",) else None


def _own_number(entry: object, path: Sequence[str]) -> object:
    """Return the club's number for a limit, which its entry may give alone or as the `value` of an object."""
    typed = value_at(entry, path)
    return typed.get("value") if isinstance(typed, dict) else typed


def _limit_fields(desk: CampaignDeskContext, archetype: Archetype) -> Iterator[LimitField]:
    entry = house_rules_of(desk.campaign).archetypes.get(archetype.id)

    def field(path: tuple[str, ...], value: int | None, source: Source) -> LimitField:
        return LimitField(path, value, source, _own_number(entry, path))

    yield field(("points",), archetype.points.value, archetype.points.source)
    yield field(("flaws",), archetype.flaws.value, archetype.flaws.source)
    for name, area in archetype.areas.items():
        yield field(("areas", name, "max"), area.max.value, area.max.source)
        for id_, option in area.options.items():
            yield field(("areas", name, "options", id_, "max"), option.max, option.max_source or option.source)


async def _archetype_in_force(desk: CampaignDeskContext, archetype_id: str) -> Archetype:
    """Return an archetype as the campaign's house rules have it, or raise a 404."""
    if (found := by_id(await desk.api.list_campaign_archetypes(desk.campaign.id)).get(archetype_id)) is None:
        raise no_such_page()
    return found


@router.get("/archetypes")
async def archetypes(desk: FantasticWorldsDesk) -> Response:
    entries = await desk.api.list_campaign_archetypes(desk.campaign.id)
    assumed = {each.id: sum(limit.source == "assumed" for limit in _limit_fields(desk, each)) for each in entries}
    return desk.page("archetypes", archetypes=entries, assumed=assumed)


@router.get("/archetypes/{archetype_id}")
async def archetype(archetype_id: str, desk: FantasticWorldsDesk) -> Response:
    found = await _archetype_in_force(desk, archetype_id)
    limits = list(_limit_fields(desk, found))
    weapons = await desk.api.list_campaign_weapons(desk.campaign.id)
    abilities = await desk.api.list_campaign_abilities(desk.campaign.id)
    return desk.page(
        "archetype",
        archetype=found,
        limits=limits,
        options=by_id([*weapons, *abilities]),
        shown={limit.field: limit.typed for limit in limits},
    )


@router.post("/archetypes/{archetype_id}")
async def correct_archetype(archetype_id: str, desk: FantasticWorldsDesk) -> Response:
    form = desk.form
    printed = by_id(await desk.api.list_book_archetypes()).get(archetype_id)
    printed_paths = {limit.path for limit in _limit_fields(desk, printed)} if printed else set()
    limits = {limit.field: limit for limit in _limit_fields(desk, await _archetype_in_force(desk, archetype_id))}
    typed = {field: form.number(field) for field in limits if form.flag(field)}

    def edit(stored: Body) -> Body:
        entries = stored["archetypes"]
        numbers = {field: _own_number(entries.get(archetype_id), limit.path) for field, limit in limits.items()}
        for field, number in merged_changes(form.shown or {}, typed, numbers).items():
            limit = limits[field]
            path = (archetype_id, *limit.path)
            entries = with_value(entries, path, ABSENT if number is None else number)
            if limit.option and limit.path not in printed_paths:
                # The club put this option on the list, and an emptied maximum must not take it off.
                entries = with_value(entries, path[:-1], value_at(entries, path[:-1]) or {})
        return stored | {"archetypes": entries}

    return await change_house_rules(desk, edit, f"/archetypes/{archetype_id}", partial(archetype, archetype_id))
