"""Writing a `Season` as HTML or as Markdown. Each is one file, with its pictures inside it."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO

from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup
from PIL import Image

from cliffhanger.chronicle import markdown
from cliffhanger.chronicle.season import Season
from cliffhanger.schemas.chronicles import POLICY, ChronicleFormat
from cliffhanger.schemas.pictures import JPEG
from cliffhanger.web.templating import template_environment

_MODEL_SIDE = 400
_BARS = "▁▂▃▄▅▆▇█"


def render(season: Season, wanted: ChronicleFormat) -> str:
    """Return the chronicle of a season. This is long work."""
    teams = {team.id for team in season.cast}
    pictures = {
        shown: _data_url(JPEG, jpeg if shown in teams else _smaller(jpeg)) for shown, jpeg in season.photographs.items()
    }
    # The fallen have their portraits on the roll of honour, and not in the cast.
    portrayed = {*pictures, *season.notes} - {each.character_id for each in season.fallen}
    template = _html().get_template("chronicle.html") if wanted == "html" else _markdown().get_template("chronicle.md")
    return template.render(season=season, pictures=pictures, portrayed=portrayed)


@cache
def _html() -> Environment:
    environment = _environment(autoescape=True)
    font = files("cliffhanger.web").joinpath("static/fonts/limelight.woff2").read_bytes()
    environment.globals.update(policy=POLICY, font=_data_url("font/woff2", font))
    return environment


@cache
def _markdown() -> Environment:
    environment = _environment(autoescape=False)
    # Every value is escaped unless it is marked safe, as in HTML.
    environment.finalize = markdown.inline
    environment.filters.update(prose=markdown.prose, sparkline=_sparkline)
    return environment


def _environment(*, autoescape: bool) -> Environment:
    """Return an environment with the pages' settings, filters, parts and styles, and the chronicle's templates."""
    pages = (PackageLoader("cliffhanger.web", folder) for folder in ("templates", "static"))
    loader = ChoiceLoader([PackageLoader("cliffhanger.chronicle"), *pages])
    environment = template_environment().overlay(loader=loader, autoescape=autoescape)
    # An overlay shares these with its parent.
    environment.filters, environment.globals = dict(environment.filters), dict(environment.globals)
    return environment


def _data_url(media_type: str, content: bytes) -> Markup:
    return Markup(f"data:{media_type};base64,{b64encode(content).decode()}")


def _smaller(jpeg: bytes) -> bytes:
    """Return a model's photograph at the size at which it is shown, so that the file stays small enough to send."""
    with Image.open(BytesIO(jpeg)) as image:
        image.thumbnail((_MODEL_SIDE, _MODEL_SIDE))
        image.save(smaller := BytesIO(), "JPEG")
    return smaller.getvalue()


def _sparkline(totals: Sequence[int], highest: int) -> str:
    """Return a bar for each total, in characters that any forum can show."""
    return "".join(_BARS[max(0, total) * (len(_BARS) - 1) // highest] for total in totals)
