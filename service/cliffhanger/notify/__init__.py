"""Telling others what the journal says. Nothing here writes to it, or knows a game by name."""
