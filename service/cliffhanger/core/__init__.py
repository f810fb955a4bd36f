"""Dice, faults, findings and the hash chain. Nothing here does I/O."""
