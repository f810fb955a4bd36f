"""Canonical JSON and the journal's hash chain."""

import hashlib
import json

_encoder = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def canonical(value: object) -> str:
    """Return `value` as canonical JSON.

    The text follows RFC 8785 for the values that we hash: ASCII keys, small integers and no floats.
    """
    return _encoder.encode(value)


def canonical_slowly(value: object) -> str:
    """Like `canonical`, for a large value in a thread. It takes longer, but lets other threads run meanwhile."""
    return "".join(_encoder.iterencode(value))


def unordered(value: object) -> object:
    """Return a JSON value with all its lists sorted, so that values which differ only in that order are equal."""
    if isinstance(value, dict):
        return {key: unordered(item) for key, item in value.items()}
    return sorted(map(unordered, value), key=canonical) if isinstance(value, list) else value


def digest(text: str) -> str:
    """Return the SHA-256 of `text`, in hexadecimal."""
    return hashlib.sha256(text.encode()).hexdigest()


def link(entry_text: str, previous_hash: str) -> str:
    """Return a journal entry's hash, which chains it to the one before. The first entry's `previous_hash` is empty."""
    return digest(entry_text + previous_hash)
