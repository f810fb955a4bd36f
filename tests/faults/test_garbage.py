"""A full collection skips what outlived an earlier one, and no garbage is kept for good."""

import gc
import weakref

import pytest

from cliffhanger.server.garbage import Freezer


class Knot:
    """An object that only a collection can free."""

    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def _freezer():
    gc.freeze()
    gc.callbacks.append(freezer := Freezer(most_objects=5_000, most_growth=100_000))
    yield
    gc.callbacks.remove(freezer)
    gc.unfreeze()


def is_examined(wanted):
    return any(each is wanted for each in gc.get_objects())


def test_survivors_are_skipped_only_once_they_are_many():
    held = [Knot()]
    gc.collect()
    assert is_examined(held)
    held += [[] for _ in range(5_000)]
    gc.collect()
    assert not is_examined(held)


def test_a_frozen_cycle_is_freed_once_memory_has_grown():
    held = [Knot(), *([] for _ in range(5_000))]
    gc.collect()
    knot = weakref.ref(held.pop(0))
    gc.collect()
    assert knot()
    held += [str(number) for number in range(150_000)]
    gc.collect()
    gc.collect()
    assert knot() is None
