"""Canonical JSON and the journal's hash chain."""

import hashlib
import json

_encoder = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def canonical(value: object) -> str:
    """RFC 8785 text, for the values that we hash: ASCII keys, small integers and no floats."""
    return _encoder.encode(value)


def unordered(value: object) -> object:
    """Equal for two JSON values that differ only in the order of their lists."""
    if isinstance(value, dict):
        return {key: unordered(item) for key, item in value.items()}
    return sorted(map(unordered, value), key=canonical) if isinstance(value, list) else value


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def link(entry_text: str, previous_hash: str) -> str:
    """An entry's hash. The first entry's `previous_hash` is empty."""
    return digest(entry_text + previous_hash)
