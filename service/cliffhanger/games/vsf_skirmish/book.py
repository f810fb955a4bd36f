"""The ruleset that new campaigns are pinned to."""

import json
from importlib.resources import files

from cliffhanger.core.chain import canonical
from cliffhanger.games.vsf_skirmish.rules.ruleset import compile_rules

RULESET = canonical(json.loads((files(__package__) / "data" / "book.json").read_text("utf-8")))
BOOK = compile_rules(RULESET)
