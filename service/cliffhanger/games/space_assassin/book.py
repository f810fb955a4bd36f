"""Reading the data file into the ruleset that new campaigns are pinned to."""

from importlib.resources import files

from cliffhanger.schemas.space_assassin.book import AssassinBook

BOOK = AssassinBook.model_validate_json((files(__package__) / "data" / "book.json").read_bytes())
RULESET = BOOK.model_dump_json()
