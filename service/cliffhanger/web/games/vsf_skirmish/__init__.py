"""The pages of Fast VSF Party Skirmish."""

GAME_ID = "vsf-skirmish"
BOOK = f"games/{GAME_ID}"
"""Where the API has the classes, weapons and tables."""
RULES_PATH = f"/{BOOK}/rules"
