"""Flying vehicles (pp. 21-24). A vehicle is an inanimate model with a `craft`."""
