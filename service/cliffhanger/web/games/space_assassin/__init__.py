"""The pages of Space Assassin."""

GAME_ID = "space-assassin"
