"""Making secrets. They are random enough that a plain SHA-256 is a safe way to store them."""

import secrets

from cliffhanger.core.chain import digest

# No i, l, o, 0 or 1, which are mistaken for each other when read from a poster.
_CODE_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_GROUPS = 4
_GROUP_LENGTH = 4


def new_token_secret() -> str:
    """The prefix lets a person, or a secret scanner, tell what has leaked."""
    return f"cliff_{secrets.token_urlsafe(32)}"


def new_short_code() -> str:
    groups = ("".join(secrets.choice(_CODE_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_CODE_GROUPS))
    return "-".join(groups)


def short_code_hash(typed: str) -> str:
    """The same hash whatever the letter case and the separators."""
    return digest("".join(filter(str.isalnum, typed.lower())))
