"""Canonical JSON and the journal's hash chain."""

import hashlib
import json

_encoder = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def canonical(value: object) -> str:
    """RFC 8785 text, for the values that we hash: ASCII keys, small integers and no floats."""
    return _encoder.encode(value)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def link(entry_text: str, previous_hash: str) -> str:
    """An entry's hash. The first entry's `previous_hash` is empty."""
    return digest(entry_text + previous_hash)
