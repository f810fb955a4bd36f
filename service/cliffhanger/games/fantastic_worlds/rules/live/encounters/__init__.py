"""What a scenario brings to a live game: its decks, tables, creatures and offers."""
