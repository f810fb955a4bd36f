"""Measurements on a real server and a real Postgres. `make bench` runs them; docs/figures.md has the results."""
