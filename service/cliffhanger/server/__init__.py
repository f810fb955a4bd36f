"""Running the application as a server: what happens before the first request."""


class CannotRun(Exception):
    """Something that the operator can mend. The message is one line, and holds no secret."""
