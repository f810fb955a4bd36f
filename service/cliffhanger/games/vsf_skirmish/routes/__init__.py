"""The routes of Fast VSF Party Skirmish."""
