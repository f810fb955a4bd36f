"""Writes a campaign's teams as the rows of a roster that can be imported again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from cliffhanger.campaigns.rules.records import Team, balance
from cliffhanger.campaigns.rules.state import CAMPAIGN
from cliffhanger.core.words import suffixed
from cliffhanger.games.fantastic_worlds.rosters.columns import with_headings
from cliffhanger.games.fantastic_worlds.rosters.grouping import team_key
from cliffhanger.games.fantastic_worlds.rosters.notation import Notation, name_or_id
from cliffhanger.games.fantastic_worlds.rosters.teams import Player
from cliffhanger.games.fantastic_worlds.rosters.values import write_model_name
from cliffhanger.games.fantastic_worlds.rules.models import GameContext, Model, living_models
from cliffhanger.games.fantastic_worlds.rules.records import Equipment, Roster
from cliffhanger.games.fantastic_worlds.rules.traits import Gain, as_gain, gains_for
from cliffhanger.schemas.fantastic_worlds.builds import AbilityIn
from cliffhanger.spreadsheets.writing import Cell


def roster_rows(ctx: GameContext, players: Sequence[Player]) -> list[list[Cell]]:
    """Return the headings, and a row for each living model of the players' active teams."""
    notation, namesakes = Notation(ctx.rules), Counter(player.name for player in players)
    owners = {player.seat: player.id if namesakes[player.name] > 1 else player.name for player in players}
    teams = [team for team in ctx.state.of(Team, CAMPAIGN) if (team.kind, team.status) == ("player", "active")]
    rows: list[dict[str, Cell]] = []
    for team, name in zip(teams, _distinct_names(teams), strict=True):
        # Given once, so that a column of balances adds up.
        once = _team_cells(ctx, notation, team) | {"player": owners.get(team.seat)}
        for index, model in enumerate(living_models(ctx, team.number)):
            rows.append({"team": name, **_model_cells(notation, model), **({} if index else once)})
    return with_headings(*rows)


def _distinct_names(teams: Sequence[Team]) -> Iterator[str]:
    """Yield each team's name, with its number added if an earlier team has that name.

    Two teams of one name would otherwise be read back as one team.
    """
    seen: set[str] = set()
    for team in teams:
        key = team_key(team.name)
        yield suffixed(team.name, f" ({team.number})") if key in seen else team.name
        seen.add(key)


def _team_cells(ctx: GameContext, notation: Notation, team: Team) -> dict[str, Cell]:
    items = Counter(held.item for held in ctx.state.of(Equipment, team.number))
    return {
        "alignment": ctx.state.need(Roster, team.number).alignment,
        "equipment": _joined(notation.write_item(item, count) for item, count in items.items()),
        **{ledger: balance(ctx.state, team.number, ledger) for ledger in ctx.engine.ledgers},
    }


def _model_cells(notation: Notation, model: Model) -> Mapping[str, Cell]:
    character, since = model.character, list(_since_the_build(model))
    # Order changes a sheet, so an injury that came before an upgrade stays in its place among them.
    upgrades = max((place for place, gain in enumerate(since, start=1) if gain.source != "injury"), default=0)
    archetype, pregen = model.archetype, model.rules.pregens.get(character.pregen or "")
    return {
        "name": write_model_name(character.name),
        "archetype": name_or_id(archetype, notation.archetypes) if archetype else None,
        "pregen": name_or_id(pregen, notation.pregens) if pregen else None,
        "leader": "yes" if character.leader else None,
        "abilities": _joined(map(notation.write_gain, _as_built(model))),
        "upgrades": _joined(map(notation.write_gain, since[:upgrades])),
        "injuries": _joined(map(notation.write_gain, since[upgrades:])),
        "games out": character.games_out or None,
        "jumped": "yes" if character.jumped else None,
    }


def _joined(entries: Iterable[str]) -> str | None:
    return ", ".join(entries) or None


def _as_built(model: Model) -> Iterator[Gain]:
    """Yield the abilities that the model was built with.

    A skill that a feature gives is left out, since importing gives it again, unless it was added to or has choices.
    """
    bought = {trait.name for trait in model.traits if trait.source == "build"}
    for trait in model.traits:
        if trait.source == "build" or (trait.source == "feature" and (trait.name in bought or trait.choices)):
            yield as_gain(trait)


def _since_the_build(model: Model) -> Iterator[Gain]:
    """Yield the model's upgrades, grants and injuries, in order.

    What came with another ability is left out, since importing that ability brings it again.
    """
    brought: list[Gain] = []
    for position, gain in enumerate(map(as_gain, model.traits)):
        if gain in brought:
            brought.remove(gain)
        elif gain.source == "injury":
            yield gain
        elif gain.source in ("upgrade", "grant"):
            wanted = AbilityIn(id=gain.name, level=gain.level, weapon=gain.weapon, choices=list(gain.choices))
            brought = gains_for(replace(model, traits=model.traits[:position]), wanted, gain.source)[1:]
            yield gain
