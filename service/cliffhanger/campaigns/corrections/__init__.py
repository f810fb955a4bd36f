"""Mending history without editing it: replay with the change, and record the difference as one new entry."""
