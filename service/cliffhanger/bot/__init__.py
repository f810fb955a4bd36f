"""The Discord bot. It stores nothing, and knows the server only through the public API."""


class CannotStart(Exception):
    """Something that the operator can mend. The message is one line, and holds no secret."""
