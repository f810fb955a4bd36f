"""Attacks. Each is first sized up as a `Blow`, which the dice then resolve or the odds go through."""
