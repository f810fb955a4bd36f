"""The desk's page that sets what Reputation buys, and what may be bought or recruited before each planned episode."""

from collections.abc import Iterable

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.book import Item
from cliffhanger.web.editing import save_changes
from cliffhanger.web.errors import refused_because
from cliffhanger.web.form_filters import values_of
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.fantastic_worlds.desk.dependencies import FantasticWorldsDesk
from cliffhanger.web.games.fantastic_worlds.desk.rule_ids import id_for
from cliffhanger.web.games.fantastic_worlds.desk.rule_labels import LIFESPANS
from cliffhanger.web.merging import merged_changes
from cliffhanger.web.pages.desk.context import CampaignDeskContext
from cliffhanger.web.pages.desk.rule_changes import change_house_rules, merged_rules
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


async def _items(desk: CampaignDeskContext) -> list[Item]:
    return await desk.api.list_campaign_equipment(desk.campaign.id)


def _stock(items: Iterable[Item]) -> Body:
    """Return what the form of prices shows of each item, in the shape of the house rules."""
    return {"equipment": {item.id: values_of(item, "cost", "lifespan", "retired") for item in items}}


@router.get("/shop")
async def shop(desk: FantasticWorldsDesk) -> Response:
    items = await _items(desk)
    planned = await desk.api.list_episodes(desk.campaign.id, status="planned", sort="date")
    return desk.page("shop", items=items, lifespans=LIFESPANS, episodes=planned, shown={"house_rules": _stock(items)})


def _typed_stock(form: Form, items: Iterable[Item]) -> Body:
    """Return `_stock` as the form has it. An item that was added after the form was shown is as it stands."""
    stock = _stock(items)
    for id_, entry in stock["equipment"].items():
        if form.flag(f"cost/{id_}"):
            entry |= {
                "cost": form.number(f"cost/{id_}"),
                "lifespan": form.text(f"lifespan/{id_}"),
                "retired": id_ in form.all("retired"),
            }
    return stock


@router.post("/shop")
async def save_prices(desk: FantasticWorldsDesk) -> Response:
    items = await _items(desk)

    def edit(stored: Body) -> Body:
        entries, now = dict(stored["equipment"]), _stock(items)
        for id_, entry in now["equipment"].items():
            # The stored rules were read after the items, and may be newer.
            entry |= {name: value for name, value in entries.get(id_, {}).items() if name in entry}
        wanted = merged_rules(desk.form, _typed_stock(desk.form, items), now)["equipment"]
        for item in items:
            # Only what differs is stored, so that the rest keeps the book as its source.
            if changes := merged_changes({}, wanted[item.id], now["equipment"][item.id]):
                # An item of the club's that was dropped from the house rules must be defined again in full.
                definition = item.model_dump(mode="json") if item.source == "house" else {}
                entries[item.id] = entries.get(item.id, definition) | changes
        return stored | {"equipment": entries}

    return await change_house_rules(desk, edit, "/shop", shop)


@router.post("/shop/items")
async def add_item(desk: FantasticWorldsDesk) -> Response:
    form = desk.form
    item = {name: form.text(name) for name in ("name", "lifespan", "effect")} | {"cost": form.number("cost")}
    stocked = by_id(await _items(desk))

    def edit(stored: Body) -> Body:
        entries = stored["equipment"]
        if item in entries.values():
            return stored  # The form was sent twice.
        if form.text("name").casefold() in (each.name.casefold() for each in stocked.values()):
            raise refused_because("The shop has an item of that name.", pointer="/name")
        return stored | {"equipment": entries | {id_for(form.text("name"), {*stocked, *entries}): item}}

    return await change_house_rules(desk, edit, "/shop", shop)


def _ticked(form: Form, name: str) -> list[str]:
    """Return the ticked boxes, in the order in which they were stored if they are the same ones."""
    ticked, shown = form.all(name), (form.shown or {}).get(name)
    return shown if isinstance(shown, list) and sorted(map(str, shown)) == sorted(ticked) else ticked


@router.post("/shop/episodes/{episode_id}")
async def set_terms(episode_id: str, desk: FantasticWorldsDesk) -> Response:
    """Set what is on sale before an episode, and whether its teams may recruit."""
    desk.require_own(await desk.api.get_episode(episode_id))
    form = desk.form
    body = {
        "on_sale": None if form.text("stock") == "all" else _ticked(form, "on_sale"),
        "recruiting": form.text("recruiting") == "yes",
    }
    async with desk.show_again_if_refused(shop):
        warnings = await save_changes(desk.visitor, lambda api: (api.get_episode, api.update_episode), episode_id, body)
    return desk.redirect("/shop", "Saved.", warnings=warnings)
