"""Reading the data files into the ruleset that new campaigns are pinned to."""

import json
from importlib.resources import files

from cliffhanger.games.fantastic_worlds.rules.ruleset import SECTIONS, compile_rules

_DATA = files(__package__) / "data"

# Not canonical JSON, which would sort each archetype's list out of the book's order.
RULESET = json.dumps(
    {name: json.loads((_DATA / f"{name}.json").read_text("utf-8")) for name in SECTIONS}, separators=(",", ":")
)
BOOK = compile_rules(RULESET)
