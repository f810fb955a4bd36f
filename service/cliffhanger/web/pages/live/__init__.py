"""What the pages of every game played live have in common."""
