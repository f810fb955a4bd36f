"""Fantastic Worlds: pulp action in the far reaches of space."""
