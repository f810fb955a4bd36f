"""The wire types of Fantastic Worlds."""
