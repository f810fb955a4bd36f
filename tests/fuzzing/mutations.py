"""Changing a JSON value at random, in ways that often leave it readable."""

from contextlib import contextmanager
from copy import deepcopy
from random import Random

from tests.trust.transferring import ODD_VALUES, places_in

_NUMBERS = (-1, 0, 1, 2, 10, 11, 100, 1000, 2**15, 2**31 - 1, 2**31, 10**12)
_TEXTS = ("", " ", "nothing", "<b>{{7*7}}</b>", "a/b?c#d", "9" * 30, "x" * 81, "\n", "🚀")


def mutate(value, random: Random, donors=None) -> str:
    """Changes one thing in place, and says what. A field may borrow the value of its namesake in `donors`."""
    holder, key = random.choice(places := list(places_in(value)))
    old, how = holder[key], random.choice(("drop", "odd", "borrow", "borrow", "alike", "alike", "alike"))
    if how == "drop":
        del holder[key]
        return f"{key} dropped"
    others = [each[name] for each, name in places_in(donors or value) if name == key and each[name] != old]
    new = random.choice(ODD_VALUES if how == "odd" else others if how == "borrow" and others else _like(old))
    # A command and its facts must agree, so a change to only one of them is refused before it reaches the tables.
    everywhere = random.random() < 0.7
    for each, name in [(each, name) for each, name in places if everywhere and name == key and each[name] == old]:
        each[name] = deepcopy(new)
    holder[key] = deepcopy(new)
    return f"{key}: {old!r:.80} -> {new!r:.80}{' everywhere' if everywhere else ''}"


@contextmanager
def blamed_on(change: str):
    try:
        yield
    except Exception as failure:
        failure.add_note(f"The change: {change}")
        raise


def _like(old):
    match old:
        case bool():
            return [not old]
        case int():
            return [old - 1, old + 1, -old, *_NUMBERS]
        case str():
            return _TEXTS
        case list():
            return [[], old[:1], old[1:], old[::-1], old * 2, old * 40]
        case dict():
            return [{}, *({**old, name: each} for name in ("nothing", "0") for each in list(old.values())[:1])]
    return [*_NUMBERS, *_TEXTS]
