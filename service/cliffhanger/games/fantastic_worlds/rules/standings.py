"""What the standings ask of Fantastic Worlds: a team's strength, and who was allied in a game."""

from cliffhanger.games.fantastic_worlds.rules.models import GameContext, Model, living_models
from cliffhanger.games.fantastic_worlds.rules.reports import Report

_PER_GRADE = 5


def strength(ctx: GameContext, team: int) -> int:
    """Return the summed worth of the models that could play today. The book measures a team by grades alone."""
    return sum(_worth(model) for model in living_models(ctx, team) if model.character.status == "active")


def _worth(model: Model) -> int:
    """Return 5 for each grade, and 1 for each level gained by an upgrade or a grant, less 1 for each lasting injury."""
    gained = sum(trait.level for trait in model.traits if trait.source in ("upgrade", "grant"))
    injuries = sum(trait.source == "injury" for trait in model.traits)
    return _PER_GRADE * model.grade + gained - injuries


def sides(result: str) -> dict[int, str]:
    """Return the side of each team that has one in a stored result."""
    return {part.team_id: part.side.casefold() for part in Report.model_validate_json(result).teams if part.side}
