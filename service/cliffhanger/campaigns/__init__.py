"""What all games share: the write path, journal, ledgers and audit. Knows no game by name."""
