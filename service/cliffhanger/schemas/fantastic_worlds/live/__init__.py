"""An episode played live: its board, and the steps that change it."""
