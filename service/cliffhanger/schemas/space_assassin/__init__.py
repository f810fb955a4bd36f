"""What goes over the wire for Space Assassin."""
