"""A game played live: a board, changed by steps that go in the episode's own stream of the journal."""
