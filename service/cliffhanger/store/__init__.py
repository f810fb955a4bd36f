"""Engines and transactions: the only place that knows Postgres from SQLite."""
