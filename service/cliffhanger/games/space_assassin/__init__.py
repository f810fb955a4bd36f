"""Space Assassin, a gamebook: the adventure sheet and its fights."""
