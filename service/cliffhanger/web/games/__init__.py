"""Each game's own pages. Its `game.py` plugs them in."""
