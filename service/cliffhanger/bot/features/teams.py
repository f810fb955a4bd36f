"""Showing a team, and a model's sheet."""

from collections.abc import Iterator

from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import SHARE, Feature
from cliffhanger.bot.features.subjects import MODEL, TEAM, team_or_own
from cliffhanger.bot.paging import paged
from cliffhanger.bot.screens import Screen
from cliffhanger.bot.wording import balances, bold, named, notes, stat_name
from cliffhanger.core.discord_text import escape
from cliffhanger.core.words import counted
from cliffhanger.schemas.fantastic_worlds.teams import Character, HeldAbility, HeldWeapon, Team

feature = Feature()


@feature.command("team", "Show a team", TEAM.option("team", "By default your own"), SHARE)
async def show_team(context: Context) -> Screen:
    return _team_screen(await team_or_own(context), 0)


@feature.action("team")
async def team_page(context: Context, team_id: str, page: int) -> Screen:
    return _team_screen(await context.api.get_team(team_id), page)


@feature.command("sheet", "Show a model's sheet", MODEL.option("model", "Which model", required=True), SHARE)
async def show_sheet(context: Context) -> Screen:
    return _sheet_screen((await MODEL.pick(context, "model")).character, 0)


@feature.action("sheet")
async def sheet_page(context: Context, character_id: str, page: int) -> Screen:
    return _sheet_screen(await context.api.get_character(character_id), page)


def _team_screen(team: Team, page: int) -> Screen:
    return paged(escape(team.name), list(_team_lines(team)), page, lambda to: team_page.link(team.id, to))


def _sheet_screen(model: Character, page: int) -> Screen:
    return paged(escape(model.name), list(_sheet_lines(model)), page, lambda to: sheet_page.link(model.id, to))


def _team_lines(team: Team) -> Iterator[str]:
    played, hero_points = counted(team.episodes_played, "game"), counted(team.hero_points, "Hero Point")
    yield f"{team.alignment.title()}. {played} played, {hero_points}. {balances(team)}."
    if session := team.upgrade_session:
        yield f"An upgrade session is open: one model may have {session.cap} of its {session.pool} points."
    if team.pending_injuries:
        yield f"{counted(len(team.pending_injuries), 'injury', 'injuries')} to settle."
    yield from (f"{bold(model.name)}: {_description(model)}" for model in team.characters)
    yield from (f"Equipment: {escape(held.name)}" for held in team.equipment)


def _description(model: Character) -> str:
    parts = [f"Grade {model.grade} {named(model.archetype or model.pregen or 'model')}"]
    if model.leader:
        parts.append("leader")
    if model.status != "active":
        parts.append(f"out for {counted(model.games_out, 'game')}" if model.status == "recuperating" else model.status)
    return ", ".join(parts)


def _sheet_lines(model: Character) -> Iterator[str]:
    yield _description(model)
    for stat, track in model.tracks.items():
        if track:
            yield f"**{stat_name(stat)}** {' / '.join(map(str, track))}"
    yield "**DR** " + ", ".join(f"{location} {dr}" for location, dr in model.dr.items())
    yield from map(_weapon_line, model.weapons)
    if model.abilities:
        yield "**Abilities** " + ", ".join(map(_ability_name, model.abilities))
    for injury in model.lasting_injuries:
        yield f"**Injury** {', '.join(map(stat_name, injury.stats))}: {named(injury.effect).lower()}"
    yield from notes(model.sheet_warnings)


def _ability_name(ability: HeldAbility) -> str:
    return escape(ability.name) + (f" {ability.level}" if ability.level > 1 else "")


def _weapon_line(weapon: HeldWeapon) -> str:
    bands = {"close": weapon.close, "short": weapon.short, "medium": weapon.medium, "long": weapon.long}
    ranges = (f'{name} {band.range}" {band.to_hit:+} WS {band.ws}' for name, band in bands.items() if band)
    return f"{bold(weapon.name)} {'; '.join(ranges)}"
