"""The game at the table (pp. 6-24). There are no positions: a step says the range, cover and movement."""
