"""Public ids. A club or campaign has a random one; what is numbered inside it joins the two."""

import re
import secrets

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_LENGTH = 12
_RANDOM_ID = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")
_NUMBER = re.compile("0|[1-9][0-9]{0,8}")

NOTHING = -1
"""The number read from an id that is malformed or belongs elsewhere. Nothing has it."""


def new_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def is_id(text: str) -> bool:
    """Whether `new_id` could have made this. Other text need not reach the database."""
    return _RANDOM_ID.fullmatch(text) is not None


def public_id(parent: str, *key: int | str) -> str:
    return "-".join((parent, *map(str, key)))


def parent_of(public: str) -> str:
    return public.partition("-")[0]


def read_number(text: str) -> int:
    return int(text) if _NUMBER.fullmatch(text) else NOTHING


def number_in(parent: str, public: str) -> int:
    head, _, tail = public.partition("-")
    return read_number(tail) if head == parent else NOTHING
