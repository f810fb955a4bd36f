"""What goes over the wire for Fast VSF Party Skirmish."""
