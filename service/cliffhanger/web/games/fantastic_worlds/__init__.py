"""The pages of Fantastic Worlds."""

GAME_ID = "fantastic-worlds"
