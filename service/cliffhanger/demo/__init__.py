"""A three-episode campaign of invented teams, played through the public API."""
