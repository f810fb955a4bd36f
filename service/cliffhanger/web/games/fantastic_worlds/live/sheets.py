"""Draws a model's live sheet.

The sheets are most of a game's page, and a step changes few of them, so those drawn lately are remembered.
"""

from threading import Lock

from cachetools import LRUCache, cached
from jinja2 import Environment, pass_environment
from markupsafe import Markup
from pydantic import BaseModel

from cliffhanger.core.chain import digest
from cliffhanger.schemas.fantastic_worlds.live.games import LiveModel
from cliffhanger.schemas.fantastic_worlds.terrain import Terrain
from cliffhanger.web.games.fantastic_worlds.live.episode import EpisodeInPlay

_CHARACTERS_KEPT = 3_000_000


class _Controls(BaseModel):
    """What the macros for buttons and links read of the game."""

    path: str
    may_play: bool


class _Sheet(BaseModel):
    """All that a sheet shows. Its template is given nothing else, so a remembered one cannot be out of date."""

    model: LiveModel
    game: _Controls
    due: bool
    """Whether it is the model that acts now."""
    may_activate: bool
    in_menu: bool
    terrains: list[Terrain]
    names: dict[str, str]
    """The names of the models that it carries or hangs on to, by id."""


@pass_environment
def live_sheet(templates: Environment, model: LiveModel, game: EpisodeInPlay, *, in_menu: bool = False) -> Markup:
    """A filter that draws a model's sheet. One that is drawn `in_menu` has no link to the menu."""
    others = [model.hanging_from, *(model.craft.aboard if model.craft else ())]
    sheet = _Sheet(
        model=model,
        game=_Controls(path=game.path, may_play=game.may_play),
        due=model is game.acting,
        may_activate=game.may_play and game.live.turn > 0 and model.id in game.live.to_act,
        in_menu=in_menu,
        terrains=game.live.terrains,
        names={other: game.models[other].name for other in others if other},
    )
    return _draw(templates, sheet)


# Pages are drawn in threads, hence the lock.
@cached(LRUCache(_CHARACTERS_KEPT, getsizeof=len), key=lambda _, sheet: digest(sheet.model_dump_json()), lock=Lock())
def _draw(templates: Environment, sheet: _Sheet) -> Markup:
    return Markup(templates.get_template("fantastic_worlds/live/model.html").render(dict(sheet)))
