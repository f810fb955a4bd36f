"""A campaign manager for tabletop clubs."""
