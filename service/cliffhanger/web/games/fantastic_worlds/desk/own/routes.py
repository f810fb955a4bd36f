"""The desk's pages that list a club's own entries, and copy, edit and remove one."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from fastapi import Depends, Response

from cliffhanger.schemas.common import ProblemFault
from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.web.errors import no_such_page, refused_because
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.dependencies import FantasticWorldsDesk
from cliffhanger.web.games.fantastic_worlds.desk.fields import fault_at, refuse_if_any
from cliffhanger.web.games.fantastic_worlds.desk.own.ability import AbilityKind
from cliffhanger.web.games.fantastic_worlds.desk.own.archetype import ArchetypeKind
from cliffhanger.web.games.fantastic_worlds.desk.own.kind import Kind
from cliffhanger.web.games.fantastic_worlds.desk.own.layout import edited, shown_values
from cliffhanger.web.games.fantastic_worlds.desk.own.scenario import ScenarioKind
from cliffhanger.web.games.fantastic_worlds.desk.own.weapon import WeaponKind
from cliffhanger.web.games.fantastic_worlds.desk.rule_ids import id_for
from cliffhanger.web.games.fantastic_worlds.lookups import entries_of, house_rules_of, read_book
from cliffhanger.web.pages.desk.context import CampaignDeskContext
from cliffhanger.web.pages.desk.rule_changes import change_house_rules
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk/own")

KINDS: dict[str, type[Kind]] = {kind.section: kind for kind in (ArchetypeKind, AbilityKind, WeaponKind, ScenarioKind)}


def _house_rules(desk: CampaignDeskContext) -> Body:
    return house_rules_of(desk.campaign).model_dump(mode="json")


async def _get_kind(section: str, desk: FantasticWorldsDesk) -> Kind:
    if section not in KINDS:
        raise no_such_page()
    return KINDS[section](await read_book(desk.api, desk.campaign.id, [*KINDS, "terrains"]))


EntryKind = Annotated[Kind, Depends(_get_kind)]


async def _printed_ids(desk: CampaignDeskContext, section: str) -> set[str]:
    """Return the ids of the book's own entries. The house rules hold only changes to those, which no form edits."""
    return {entry.id for entry in await entries_of(desk.api, section)}


async def _own_entry(desk: CampaignDeskContext, kind: Kind, entry_id: str) -> Entry:
    """Return one of the club's entries, even if it has been removed, or raise a 404."""
    entry = kind.book[kind.section].get(entry_id)
    if entry is None or entry_id in await _printed_ids(desk, kind.section):
        raise no_such_page()
    return entry


def _original(kind: Kind, copy: str) -> Entry | None:
    """Return the entry to copy, or None to start from a blank one."""
    original = kind.book[kind.section].get(copy)
    if original is None and (copy or kind.blank is None):
        raise no_such_page()
    return original


def _name_faults(kind: Kind, name: str, own_id: str | None) -> Iterator[ProblemFault]:
    others = (entry for section in kind.rivals or [kind.section] for entry in kind.book[section].values())
    if any(each.name.casefold() == name.casefold() and each.id != own_id and not each.retired for each in others):
        yield fault_at("name", f"The rules already have {name}. Choose another name.")


def _form_page(
    desk: CampaignDeskContext, kind: Kind, draft: Body, *, entry: Entry | None, original: Entry | None
) -> Response:
    groups = kind.groups(draft)
    shown = shown_values(groups, draft)
    return desk.page("own_entry", kind=kind, groups=groups, shown=shown, entry=entry, original=original)


@router.get("")
async def own_entries(desk: FantasticWorldsDesk) -> Response:
    rules = _house_rules(desk)
    own_ids = {section: rules[section].keys() - await _printed_ids(desk, section) for section in KINDS}
    book = await read_book(desk.api, desk.campaign.id, KINDS)
    return desk.page("own_entries", kinds=KINDS.values(), book=book, own_ids=own_ids)


@router.get("/{section}")
async def new_entry(kind: EntryKind, desk: FantasticWorldsDesk, copy: str = "") -> Response:
    original = _original(kind, copy)
    return _form_page(desk, kind, kind.copy(original), entry=None, original=original)


@router.post("/{section}")
async def add_entry(kind: EntryKind, desk: FantasticWorldsDesk, copy: str = "") -> Response:
    original = _original(kind, copy)
    start = kind.copy(original)

    def add(stored: Body) -> Body:
        draft = edited(kind.groups(start), start, desk.form)
        namesakes = (id_ for id_, entry in stored[kind.section].items() if entry.get("name") == draft["name"])
        if any(kind.save(stored, id_, draft, original) == stored for id_ in namesakes):
            return stored  # The form was sent twice.
        refuse_if_any([*_name_faults(kind, draft["name"], None), *kind.faults(draft)])
        # A removed entry keeps its id, since sheets may still have it.
        taken = {id_ for section in kind.rivals or [kind.section] for id_ in (*kind.book[section], *stored[section])}
        return kind.save(stored, id_for(draft["name"], taken), draft, original)

    return await change_house_rules(desk, add, "/own", partial(new_entry, kind, copy=copy))


@router.get("/{section}/{entry_id}")
async def own_entry(entry_id: str, kind: EntryKind, desk: FantasticWorldsDesk) -> Response:
    entry, rules = await _own_entry(desk, kind, entry_id), _house_rules(desk)
    draft = kind.draft(rules, entry_id) if entry_id in rules[kind.section] else kind.copy(entry) | {"name": entry.name}
    return _form_page(desk, kind, draft, entry=entry, original=None)


@router.post("/{section}/{entry_id}")
async def save_entry(entry_id: str, kind: EntryKind, desk: FantasticWorldsDesk) -> Response:
    entry = await _own_entry(desk, kind, entry_id)

    def save(stored: Body) -> Body:
        if entry_id not in stored[kind.section]:
            detail = f"Nothing has been saved: {entry.name} has been removed. You can still make a copy of it."
            raise refused_because(detail, status=409, code="changed-since")
        before = kind.draft(stored, entry_id)
        draft = edited(kind.groups(before), before, desk.form)
        renamed = _name_faults(kind, draft["name"], entry_id) if draft["name"] != before["name"] else ()
        refuse_if_any([*renamed, *kind.faults(draft)])
        return stored if draft == before else kind.save(stored, entry_id, draft)

    return await change_house_rules(desk, save, "/own", partial(own_entry, entry_id, kind))


@router.post("/{section}/{entry_id}/removal")
async def remove_entry(entry_id: str, kind: EntryKind, desk: FantasticWorldsDesk) -> Response:
    entry = await _own_entry(desk, kind, entry_id)
    if not desk.form.confirmed:
        consequence = "Nobody can choose it from now on. Whoever has it keeps it, and you can still make a copy of it."
        return desk.confirmation_page(f"Remove {entry.name}?", consequence, "Remove it", "/own")

    async def ask(refused: CampaignDeskContext) -> Response:
        return refused.page("own_removal", entry=entry)

    return await change_house_rules(desk, lambda stored: kind.remove(stored, entry_id), "/own", ask)
