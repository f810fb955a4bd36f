"""The routes of Space Assassin."""
